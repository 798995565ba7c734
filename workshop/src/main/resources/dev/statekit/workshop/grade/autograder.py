"""Classroom 50 runs this in a learner's checkout. Any exit code but 0 shows as an error, not as a grade."""

import shutil
import subprocess
import tempfile
from pathlib import Path

submission = Path.cwd()
work = Path(tempfile.mkdtemp())
shutil.unpack_archive(Path(__file__).parent / "statekit.zip", work)

# The runner holds a token for the repository, so the learner's code goes into the sandbox.
if not shutil.which("bwrap"):
    subprocess.run(["sudo", "apt-get", "update"], check=True)
    subprocess.run(["sudo", "apt-get", "install", "-y", "bubblewrap"], check=True)
if Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns").exists():
    subprocess.run(["sudo", "sysctl", "kernel.apparmor_restrict_unprivileged_userns=0"], check=True)

grade = ["sh", work / "statekit" / "kit", "grade", submission, "--out", work / "grades", *"GRADE_OPTIONS".split()]
Path("result.json").unlink(missing_ok=True)
subprocess.run(grade, check=True)
shutil.copyfile(work / "grades" / submission.name / "result.json", "result.json")
