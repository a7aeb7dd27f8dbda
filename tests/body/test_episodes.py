from potato.core.feelings import Threat
from tests.body.world import Life


def told(life):
    return [(episode.threat, episode.peak, episode.closed) for episode in life.body.take_news()]


def test_an_episode_is_told_at_once_and_closes_after_half_an_hour_without_its_threat():
    life = Life().drop(0.3)
    assert told(life) == [(Threat.FALL, 0.65, False)]
    assert life.wait(1804).feels.episode_open
    assert not life.wait(1).feels.episode_open
    assert told(life) == [(Threat.FALL, 0.65, True)]


def test_slight_fear_opens_none():
    life = Life().lux(7.5)
    assert 0.09 < life.feels.sensed_fear < 0.10
    assert (life.feels.episode_open, told(life)) == (False, [])


def test_a_threat_that_comes_and_goes_is_one_episode_until_it_stays_away():
    life = Life()
    for _ in range(5):
        life.go(5000, 25).wait(1700).go(0).wait(1700)
    assert len({episode.opened_lived_s for episode in life.body.take_news()}) == 1
    life.wait(200).go(5000, 25)
    assert told(life) == [(Threat.TRAVEL, 0.5225, True), (Threat.TRAVEL, 0.5225, False)]


def test_the_peak_belongs_to_the_largest_threat_alone():
    life = Life().go(5000, 25).lux(0).faces(None).wait(60).lux(300).faces("owner").go(0).wait(7200)
    episodes = told(life)
    assert {threat for threat, _, _ in episodes} == {Threat.TRAVEL}
    assert episodes[-1] == (Threat.TRAVEL, 0.8515, True)


def test_a_drop_on_a_comforted_trip_belongs_to_the_fall():
    life = Life().hear().go(5000, 25).drop(0.2)
    assert told(life) == [(Threat.TRAVEL, 0.3575, False), (Threat.FALL, 0.55, False)]


def test_a_creeping_peak_is_told_seldom_but_in_full():
    life = Life()
    for second in range(200):
        life.go(25 * second, 25)
    peaks = [peak for _, peak, _ in told(life.wait(30))]
    assert len(peaks) < 20
    assert peaks[-1] == life.feels.sensed_fear > 0.52
    assert any(0.40 <= peak < 0.405 for peak in peaks)
