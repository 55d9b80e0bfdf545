import pytest

from scripts import test as script


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_with_no_browser_it_says_so_loudly_and_fails_under_ci(monkeypatch, capsys, ci, status):
    monkeypatch.setenv("CI", ci)
    monkeypatch.setattr(script, "prepare", lambda requirements: "python")
    monkeypatch.setattr(script.subprocess, "call", lambda command, **_: 0 if "not browser" in command else 1)
    assert script.main() == status
    assert "THE BROWSER TESTS DID NOT RUN" in capsys.readouterr().err
