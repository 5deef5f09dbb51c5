"""Runs synclint on a file with an awkward name and text, in each format."""

import json
import os
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urljoin

import jsonschema

NAME = "src/50%25, a:b \"c\" 'é'\n::error::#?<b>&lt;.cu"
LINE = "  /* 😀é */ __syncthreads();"
SOURCE = f"""__global__ void early(int *out) {{
  if (threadIdx.x % 3)
    return;
{LINE}
  out[0] = 1; // NOLINT(cuda-divergent-barrier)
}}
""".encode() + b"// caf\xe9\n"
BEFORE = LINE[: LINE.index("__sync")]
UTF16_COLUMN = len(BEFORE.encode("utf-16-le")) // 2 + 1


def run(form, *paths, **options):
    paths = paths or ("src", "missing.cu")
    command = ["synclint", f"--format={form}", "--report-unused-nolint", *paths]
    done = subprocess.run(command, stdout=subprocess.PIPE, **options)
    assert done.returncode == 2, done
    return done.stdout.decode()


def check_json():
    report = json.loads(run("json"))
    assert report["version"] == 1
    [finding] = report["findings"]
    assert finding["check"] == "cuda-barrier-after-return"
    assert (finding["file"], finding["line"]) == (NAME, 4)
    assert finding["column"] == len(BEFORE.encode()) + 1
    assert finding["function"] == "early" and finding["has_example"] is True
    assert finding["notes"][0]["line"] == 2
    outcomes = {kernel["name"]: kernel["outcome"] for kernel in report["kernels"]}
    assert outcomes == {"early": "checked", "opaque": "not-analysed"}, outcomes
    assert "elsewhere" in report["kernels"][1]["reason"]["message"]
    assert [comment["line"] for comment in report["unused_nolint"]] == [5]
    assert [error["file"] for error in report["errors"]] == ["missing.cu"]
    assert report["summary"]["exit_status"] == 2
    return finding


def read_sarif(*paths, **options):
    log = json.loads(run("sarif", *paths, **options))
    schema = Path(__file__).with_name("sarif-schema-2.1.0.json").read_text()
    jsonschema.Draft4Validator(json.loads(schema)).validate(log)
    return log["runs"][0]


def check_sarif(finding):
    log = read_sarif()
    result, unused = log["results"]
    rules = log["tool"]["driver"]["rules"]
    assert rules[result["ruleIndex"]]["id"] == result["ruleId"] == finding["check"]
    assert rules[result["ruleIndex"]]["help"]["markdown"].startswith("# cuda-barrier")
    assert unused["ruleId"] == rules[-1]["id"] == "synclint-unused-nolint"

    place = result["locations"][0]["physicalLocation"]
    uri = place["artifactLocation"]["uri"]
    assert re.fullmatch(r"[\w/.%-]+", uri, re.ASCII) and unquote(uri) == NAME
    base = log["originalUriBaseIds"][place["artifactLocation"]["uriBaseId"]]["uri"]
    assert unquote(urljoin(base, uri)) == f"file://{Path(NAME).resolve()}"
    assert place["region"]["startColumn"] == UTF16_COLUMN
    assert place["region"]["endColumn"] == UTF16_COLUMN + len("__syncthreads()")
    steps = result["codeFlows"][0]["threadFlows"][0]["locations"]
    assert len(steps) == 1 + len(finding["notes"])

    [invocation] = log["invocations"]
    assert invocation["executionSuccessful"] is True
    missing, opaque = invocation["toolExecutionNotifications"]
    assert missing["level"] == opaque["level"] == "error"
    assert "'opaque' was not analysed" in opaque["message"]["text"]

    Path(NAME).write_bytes(b"\n\n" + SOURCE)
    Path("build").mkdir()
    moved = read_sarif("../src", cwd="build")["results"][0]
    Path(NAME).write_bytes(SOURCE)
    assert moved["partialFingerprints"] == result["partialFingerprints"]
    assert moved["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == uri


def read_annotations(*paths, **options):
    for line in run("github", *paths, **options).split("\n")[:-1]:
        level, pairs, message = re.fullmatch(r"::(\w+) (.*?)::(.*)", line).groups()
        fields = (pair.split("=", 1) for pair in pairs.split(","))
        yield level, {key: unquote(value) for key, value in fields}, unquote(message)


def check_github(finding):
    annotations = list(read_annotations())
    assert [level for level, *_ in annotations] == ["warning"] * 2 + ["error"] * 2
    _, fields, message = annotations[0]
    assert (fields["file"], fields["line"]) == (NAME, "4")
    assert (fields["col"], fields["title"]) == (str(UTF16_COLUMN), finding["check"])
    assert message.startswith(finding["message"])
    assert all(note["message"] in message for note in finding["notes"])

    workspace = {**os.environ, "GITHUB_WORKSPACE": os.getcwd()}
    assert next(read_annotations(".", cwd="src", env=workspace))[1]["file"] == NAME


class Table(HTMLParser):
    """The text of each row's cells."""

    def __init__(self, page):
        super().__init__()
        self.rows = []
        self.feed(page[page.index("<table>") : page.index("</table>")])

    def handle_starttag(self, tag, attributes):
        assert tag in ("table", "tr", "th", "td", "code", "br"), tag
        if tag == "tr":
            self.rows.append([])
        elif tag in ("th", "td"):
            self.rows[-1].append("")

    def handle_data(self, text):
        if self.rows:
            self.rows[-1][-1] += text


def summarize_job(before):
    page = Path("summary.md")
    page.write_text(before)
    run("github", env={**os.environ, "GITHUB_STEP_SUMMARY": str(page)})
    return page.read_bytes()


def check_job_summary(finding):
    page = summarize_job("earlier text").decode()
    assert page.startswith("earlier text\n### synclint: 2 files"), page
    # A blank line would let Markdown take over.
    assert "\n\n" not in page[page.index("<table>") : page.index("</table>")]
    _, *errors, (place, check, message), unused = Table(page).rows
    assert [kind for _, kind, _ in errors] == ["error"] * 2
    assert (place, check) == (NAME.replace("\n", r"\x0A") + ":4", finding["check"])
    assert all(note["message"] in message for note in [finding, *finding["notes"]])
    assert unused[1] == "synclint-unused-nolint"

    limit = 1024 * 1024
    full = summarize_job("x" * (limit - 700))
    assert len(full) <= limit
    shown = len(Table(full.decode()).rows) - 1
    assert shown and b"%d more did not fit" % (4 - shown) in full


def check_gitlab(finding):
    issues = json.loads(run("gitlab"))
    assert issues[0] == {
        "description": finding["message"],
        "check_name": finding["check"],
        "fingerprint": finding["fingerprint"],
        "severity": "major",
        "location": {"path": NAME, "lines": {"begin": 4}},
    }
    others = [(issue["severity"], issue["location"]["path"]) for issue in issues[1:]]
    assert others == [
        ("minor", NAME),
        ("critical", "missing.cu"),
        ("critical", "src/opaque.cu"),
    ]
    assert all(issue["location"]["lines"]["begin"] >= 1 for issue in issues)
    assert len({issue["fingerprint"] for issue in issues}) == len(issues)

    project = {**os.environ, "CI_PROJECT_DIR": os.getcwd()}
    assert json.loads(run("gitlab", ".", cwd="src", env=project))[0] == issues[0]


Path("src").mkdir()
Path(NAME).write_bytes(SOURCE)
shutil.copy(Path(sys.argv[1], "opaque.cu"), "src")
found = check_json()
check_sarif(found)
check_github(found)
check_job_summary(found)
check_gitlab(found)
