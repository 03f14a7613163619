"""schemathesis, against the document that the server publishes."""

import json
import subprocess
import sys

import pytest

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance,ignored_auth"
)


@pytest.mark.parametrize("role", ["gm", "player"])
def test_nothing_that_the_document_allows_or_forbids_is_a_server_error(
    shared_server, tmp_path, long, role
):
    rules = ["jokers", "reshuffle", "segmented-time", "interrupts", "drama-cards", "max-die-crits"]
    table = shared_server.new_table([*rules, "hit-points", "conditions"], ["Ada"], ["Orc"])
    table.gm.do("start")
    seat = table.gm if role == "gm" else table.invite("Ada")
    document = seat.get("openapi.json").json()
    # Left in, it would end the run's own token.
    commands = document["paths"]["/api/v1/commands"]["post"]["requestBody"]["content"]
    choices = commands["application/json"]["schema"]["oneOf"]
    choices[:] = [choice for choice in choices if not choice["$ref"].endswith(".revoke")]
    # A long poll would wait for as long as it was asked to.
    view = document["paths"]["/api/v1/view"]["get"]
    view["parameters"] = [each for each in view["parameters"] if each["name"] != "wait"]
    (tmp_path / "openapi.json").write_text(json.dumps(document))

    options = {
        "--url": table.url,
        "--header": f"Authorization: Bearer {seat.token}",
        "--checks": CHECKS,
        "--phases": "coverage,fuzzing" if long else "fuzzing",
        "--max-examples": 2000 if long else 40,
        "--mode": "all",
        "--request-timeout": 5,
        "--seed": 1,
        "--suppress-health-check": "all",
    }
    arguments = [f"{name}={value}" for name, value in options.items()]
    command = [sys.executable, "-m", "schemathesis.cli", "run", "openapi.json", *arguments]
    result = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr
    assert " passed" in result.stdout
