"""For tests of what lies behind the guard, since the small model is not trusted to let anything through."""

from potato.runtime.judges import Judges


def trust_the_embedder(monkeypatch):
    """The guard then rules by its code and the real embedder, and needs no language model."""
    monkeypatch.setattr(Judges, "trusts", lambda self, name: True)
