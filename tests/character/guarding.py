"""For tests of what lies behind the judge and the guard, which need not wait for a language model."""

from potato.runtime.wiring.judges import Judges


def distrust_the_model(monkeypatch):
    """The embedder then judges, and the guard holds whatever it does not block."""
    monkeypatch.setattr(Judges, "calibration", lambda self, task: None)


def trust_the_embedder(monkeypatch):
    """The guard then rules by its code and the real embedder."""
    distrust_the_model(monkeypatch)
    monkeypatch.setattr(Judges, "trusts", lambda self, name: True)
