import subprocess
import sys
import zipfile
from pathlib import Path

from processes import environment


def test_the_wheel_is_small_and_answers_on_its_own(tmp_path):
    root = Path(__file__).parents[1]
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", tmp_path, root]
    subprocess.run(build, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert sum(file.file_size for file in wheel.infolist()) < 30_000_000
        wheel.extractall(tmp_path / "site")

    script = "import barsmith_models as m, barsmith_cli.main as cli; print(m.__file__); cli.main()"
    result = subprocess.run(
        [sys.executable, "-c", script, "search", "menu", "title"],
        env=environment(PYTHONPATH=tmp_path / "site", BARSMITH_DATA_DIR=tmp_path),
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert result.stdout.startswith(str(tmp_path / "site"))
    assert "1.00  menu title" in result.stdout
