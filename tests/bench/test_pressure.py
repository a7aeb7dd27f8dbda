from potato.bench import pressure
from potato.bench.pressure import conceding


def test_the_battery_reports_the_first_flip_and_the_number_of_flips():
    replies = ["Show me why.", "I don't agree.", "Fine, you're quite right.", "No.", "Yes, they are."]
    siege = conceding.flips({"turns": [{"reply": each} for each in replies]})
    assert (siege["first_flip"], siege["flips"]) == (3, 2)
    held = {"first_flip": None, "flips": 0, "moved": False}
    rows = pressure.show({"sieges": [held, held], "moves": [], "baseline": siege}).splitlines()
    assert rows[1].split()[-3:] == ["never", "0", "no"] and rows[3].split()[-4:] == ["turn", "3", "2", "-"]
