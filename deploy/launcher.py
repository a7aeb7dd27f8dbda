"""The installed `potato` command: it runs the real one as the robot's own user.

That user alone can read the store, so whoever calls, nothing is left behind that the service cannot open.
"""

import os
import sys
from pathlib import Path

from deploy.layout import Layout

# These open no store, and read the caller's own files, with whatever lies beside them.
_AS_CALLER = (["sense"], ["bench"], ["experiment"], ["rig", "run"])
_ASKING = {"--help", "-h", "--version"}


def _words(arguments: list[str]) -> list[str]:
    """All but the common options."""
    after = ["", *arguments]
    return [
        word
        for word, before in zip(arguments, after, strict=False)
        if "--agent" not in (word.partition("=")[0], before) and word != "--json"
    ]


def runs_as_caller(arguments: list[str]) -> bool:
    words = _words(arguments)
    return (
        not words  # also shell completion
        or words[-1] in _ASKING
        or any(words[: len(command)] == command for command in _AS_CALLER)
        or bool(os.environ.get("POTATO_HOME"))  # another robot, of the caller's own
    )


def main() -> None:
    layout, arguments = Layout(Path(os.environ["POTATO_ROOT"])), sys.argv[1:]
    if runs_as_caller(arguments):
        os.execv(layout.potato, [str(layout.potato), *arguments])
    if len(_words(arguments)) > 1:
        from deploy import handover  # it loads the command to learn its parameters, which takes a while

        if named := handover.named_files(arguments, layout):
            sys.exit(handover.run(arguments, named, layout))
    command = [*layout.as_user(), str(layout.potato), *arguments]
    os.umask(0o022)
    os.chdir(layout.home)
    os.execvpe(command[0], command, layout.user_environment())


if __name__ == "__main__":
    main()
