"""For `make test-floors`: print each dependency at the oldest version that is allowed."""

from pathlib import Path

import tomllib

settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())
extras = settings["project"]["optional-dependencies"]
requirements = [
    *settings["build-system"]["requires"],
    *settings["project"]["dependencies"],
    *(requirement for name in extras if name != "dev" for requirement in extras[name]),
]
for requirement in requirements:
    if ">=" not in requirement:
        raise SystemExit(f"{requirement} has no floor")
    print(requirement.replace(">=", "==", 1))
