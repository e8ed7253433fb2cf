import pytest

from designs import FORECAST, page
from processes import run_cli, running

pytestmark = pytest.mark.usefixtures("image_model")


def test_a_design_is_tagged_found_judged_and_its_vocabulary_corrected(tmp_path):
    page(FORECAST).save(tmp_path / "today.png")

    def run(*arguments):
        result = run_cli(tmp_path / "data", *arguments, cwd=tmp_path)
        return result.stdout + result.stderr

    with running(tmp_path / "data", "serve"):
        assert "weather" in run("tag", "today.png", "-n", 3)
        assert "because of wallet" in run("tag", "-t", "wallet, bitcoin")
        assert run("tag") == "barsmith: give an image, tags or both\n"
        assert "weather" in run("recommend", "--screenshot", "today.png")

        run("import", "today.png")
        assert "today.png" in run("find", "forecast")
        run("tags", "reject", 1, "weather")
        assert "today.png" not in run("find", "forecast")

        run("tags", "accept", 1, "Meteo")
        assert "tourism" in run("tags", "merge", "meteo", "travel")
        assert "today.png" in run("find", "trip")
        run("tags", "forget", "meteo")
        assert "today.png" not in run("find", "trip")
