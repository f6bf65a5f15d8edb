#!/usr/bin/env python3
"""Lints the manual's workflow and the action in scripts/action, and runs them as GitHub's runner would.

Every condition and script is the real one. Only GitHub's services are stood in for, by folders: the repository, the
cache, the artifacts and the comments. The same repository then tests the manual's recipe for `git bisect run`.
"""

import csv
import json
import os
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).resolve().parents[2]
ACTION_PATH = ROOT / "scripts" / "action"
ACTION = yaml.safe_load((ACTION_PATH / "action.yml").read_text())
MANUAL = (ROOT / "docs" / "commits.md").read_text()
WORKFLOW = MANUAL.split("```yaml\n")[1].split("```")[0]
USES = "OWNER/plybench/scripts/action@REVISION"
PLYBENCH = Path(os.environ["PLYBENCH"]).resolve()
REPOSITORY, FORK = "author/engine", "stranger/engine"
OTHER_COMMENT = "From another workflow"
# Their own limits keep the games short, also on a clock.
STRONG, WEAK = "lmr,nodes=100", "minimax,nodes=100"
SUBJECT = 'Say "$(touch hacked)" & `touch hacked` <b>'
# With a test among the targets, the features are those of `cargo test`, whose build is then still fresh.
REUSED_BUILD = {"PLYBENCH_TARGET_DIR": str(PLYBENCH.parents[1]), "PLYBENCH_CARGO_FLAGS": "--test cli"}
# Each of these would break plybench's build, and the engine's build needs them all.
ENGINE_VARIABLES = {"RUSTFLAGS": "--engine-only", "RUSTC_WRAPPER": "false", "CARGO_BUILD_TARGET": "engine-only"}
ENGINE_FILES = {
    "rust-toolchain.toml": "[broken",
    ".cargo/config.toml": "[broken",
    "engine.toml": 'build = "make EXE=engine"\nexe = "engine"\n',
    "Makefile": f"""\
$(EXE): spec rust-toolchain.toml .cargo/config.toml
\t! grep broken spec
\ttest "$$RUSTFLAGS $$RUSTC_WRAPPER $$CARGO_BUILD_TARGET" = "{" ".join(ENGINE_VARIABLES.values())}"
\ttest -z "$$RUSTUP_TOOLCHAIN$$GH_TOKEN"
\tprintf '#!/bin/sh\\nexec "{PLYBENCH}" uci -e %s\\n' $$(cat spec) >$@
\tchmod +x $@
""",
}
GH = f"""#!/bin/sh
touch "$RUNNER_TEMP/called-gh"; [ "$GH_TOKEN" = writing ] || exit 1
cd "$(dirname "$0")/../comments"
case "$*" in
    "api repos/{REPOSITORY}/issues/7/comments --paginate --jq "*)
        for id in *; do jq -Rs "[{{id: $id, user: {{type: \\"Bot\\"}}, body: .}}]" $id; done | jq -r "$5";;
    "api repos/{REPOSITORY}/issues/comments/"*" --method PATCH --silent --field body=@"*)
        cp "${{7#body=@}}" "${{2##*/}}";;
    "api repos/{REPOSITORY}/issues/7/comments --method POST --silent --field body=@"*)
        cp "${{7#body=@}}" $(($(ls | wc -l) + 1));;
    *) exit 1;;
esac
"""


def git(folder: Path, *arguments: str) -> str:
    identity = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
    return subprocess.check_output(["git", *identity, *arguments], cwd=folder, text=True).strip()


def lint(folder: Path) -> None:
    tools = Path(tempfile.gettempdir()) / "plybench-ci" / "actionlint"
    if not (tools / "bin" / "actionlint").exists():
        subprocess.run(["micromamba", "create", "-qy", "-p", tools, "-c", "conda-forge", "actionlint"], check=True)
    assert shutil.which("shellcheck"), "actionlint needs shellcheck for the shell steps"
    workflows = folder / ".github" / "workflows"
    workflows.mkdir(parents=True)
    git(folder, "init", "--quiet")
    shutil.copytree(ACTION_PATH, folder / "action")
    (workflows / "manual.yml").write_text(WORKFLOW.replace(USES, "./action"))
    # actionlint reads steps only in a workflow.
    call = {"workflow_call": {"inputs": {name: {"type": "string"} for name in ACTION["inputs"]}}}
    outputs = {name: output["value"] for name, output in ACTION["outputs"].items()}
    job = {"runs-on": "ubuntu-latest", "outputs": outputs, "steps": ACTION["runs"]["steps"]}
    (workflows / "steps.yml").write_text(yaml.safe_dump({"on": call, "jobs": {"action": job}}))
    subprocess.run([tools / "bin" / "actionlint"], cwd=folder, check=True)
    assert not any("${{" in step.get("run", "") for step in job["steps"]), "an expression would be read as code"


def evaluate(expression: str, context: dict[str, str]) -> str:
    """The part of GitHub's expressions that the action uses. A name that the context lacks is empty."""
    if "||" in expression:
        return next(filter(None, (evaluate(part, context) for part in expression.split("||"))), "")
    if "&&" in expression:
        return "true" if all(evaluate(part, context) for part in expression.split("&&")) else ""
    if comparison := re.fullmatch(r"(.*)([=!])=(.*)", expression, re.DOTALL):
        is_equal = evaluate(comparison[1], context) == evaluate(comparison[3], context)
        return "true" if is_equal == (comparison[2] == "=") else ""
    if expression.strip() == "!cancelled()":
        return "true"
    term = re.fullmatch(r"'(.*)'|([\w.-]+)", expression.strip())
    assert term, expression
    return term[1] or context.get(term[2], "")


def expand(value: object, context: dict[str, str]) -> str:
    return re.sub(r"\$\{\{(.*?)\}\}", lambda found: evaluate(found[1], context), str(value), flags=re.DOTALL)


def read_outputs(file: Path) -> dict[str, str]:
    return dict(line.split("=", 1) for line in file.read_text().splitlines())


@dataclass
class Job:
    passed: bool
    has_built_plybench: bool
    has_called_gh: bool
    outputs: dict[str, str]
    summary: str
    artifact: Path

    def check(self) -> Any:
        return json.loads((self.artifact / "check.json").read_text())


class Hub:
    """An engine's repository, and the runner of its workflow."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.origin = folder, folder / "origin"
        self.temp, self.artifact = folder / "runner temp", folder / "artifact"
        files = {f"origin/{name}": text for name, text in ENGINE_FILES.items()}
        for name, text in (files | {"bin/gh": GH, "comments/1": OTHER_COMMENT}).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        (folder / "bin" / "gh").chmod(0o755)
        git(self.origin, "init", "--quiet", "--initial-branch=main")
        toolchain = subprocess.check_output(["rustup", "show", "active-toolchain"], cwd=ROOT, text=True).split()[0]
        self.inputs = {"toolchain": toolchain, "budget": "0", "game-nodes": "100", "options": "Hash=1\n"}
        inherited = {key: value for key, value in os.environ.items() if key not in ("RUSTUP_TOOLCHAIN", "GH_TOKEN")}
        own = {"PATH": f"{folder / 'bin'}:{os.environ['PATH']}", "PLYBENCH_CACHE": str(folder / "builds")}
        self.variables = inherited | ENGINE_VARIABLES | REUSED_BUILD | own

    def commit(self, spec: str, subject: str) -> str:
        (self.origin / "spec").write_text(spec)
        git(self.origin, "add", ".")
        git(self.origin, "commit", "--quiet", "--allow-empty", "-m", subject)
        return git(self.origin, "rev-parse", "HEAD")

    def comments(self) -> list[str]:
        texts = (path.read_text() for path in sorted(self.folder.glob("comments/*")))
        return [text.removeprefix("<!-- plybench engine -->\n") for text in texts]

    def history(self) -> list[Any]:
        return [json.loads(line) for line in git(self.origin, "show", "search-history:history.jsonl").splitlines()]

    def push(self, before: str, after: str, branch: str = "main", **inputs: str) -> Job:
        event = {"event_name": "push", "sha": after, "ref_name": branch, "event.before": before, "token": "writing"}
        return self.run(event, inputs)

    def pull_request(self, start: str, spec: str, source: str, **inputs: str) -> Job:
        """Its commit is on no branch, and what is checked out is its merge into main."""
        git(self.origin, "checkout", "--quiet", "--detach", start)
        head, base = self.commit(spec, "Try something"), git(self.origin, "rev-parse", "main")
        merge = git(self.origin, "commit-tree", "-p", base, "-p", head, "-m", "Merge", f"{base}^{{tree}}")
        git(self.origin, "update-ref", "refs/pull/7/merge", merge)
        git(self.origin, "checkout", "--quiet", "main")
        request = {"number": "7", "base.sha": base, "head.sha": head, "head.repo.full_name": source}
        event = {"event_name": "pull_request", "sha": merge, "token": "writing" if source == REPOSITORY else "reading"}
        return self.run(event | {f"event.pull_request.{key}": it for key, it in request.items()}, inputs)

    def serve(self, action: str, given: dict[str, str]) -> dict[str, str]:
        """Does what one of GitHub's own actions would, and returns its outputs."""
        if action == "actions/upload-artifact":
            if not Path(given["path"]).exists():
                return {}
            shutil.copytree(given["path"], self.artifact)
            return {"artifact-url": "https://example.org/artifact"}
        saved = self.folder / "cache" / given["key"]
        if action == "actions/cache/save":
            shutil.copytree(given["path"], saved, copy_function=os.link)
            return {}
        assert action == "actions/cache/restore", action
        if not saved.exists():
            return {}
        shutil.copytree(saved, given["path"], copy_function=os.link)
        return {"cache-hit": "true"}

    def run(self, event: dict[str, str], inputs: dict[str, str]) -> Job:
        checkout, action = yaml.safe_load(WORKFLOW)["jobs"]["strength"]["steps"]
        assert checkout == {"uses": "actions/checkout@v7"} and action["uses"] == USES
        workspace = Path(tempfile.mkdtemp(dir=self.folder))
        git(workspace, "init", "--quiet")
        git(workspace, "remote", "add", "origin", self.origin.as_uri())
        git(workspace, "fetch", "--quiet", "--no-tags", "--depth=1", "origin", event["sha"])
        git(workspace, "checkout", "--quiet", "--detach", "FETCH_HEAD")
        for of_last_job in [self.temp, self.artifact]:
            shutil.rmtree(of_last_job, ignore_errors=True)
        self.temp.mkdir()

        defaults = {name: declared.get("default", "") for name, declared in ACTION["inputs"].items()}
        inputs = defaults | action["with"] | self.inputs | {key.replace("_", "-"): it for key, it in inputs.items()}
        assert inputs.keys() == defaults.keys()
        event = event | {"repository": REPOSITORY, "event.repository.default_branch": "main"}
        context = {f"github.{key}": it for key, it in event.items()} | {f"inputs.{k}": it for k, it in inputs.items()}
        files = {name: self.temp / name for name in ["GITHUB_OUTPUT", "GITHUB_PATH", "GITHUB_STEP_SUMMARY"]}
        variables = self.variables | {name: str(file) for name, file in files.items()} | self.of_runner(ACTION_PATH)
        variables |= {f"GITHUB_{key.upper()}": event[key] for key in ["event_name", "repository", "sha"]}
        for file in files.values():
            file.touch()

        passed, done = True, []
        for step in ACTION["runs"]["steps"]:
            condition = step.get("if", "true")
            if not (expand(condition, context) and (passed or "cancelled()" in condition)):
                continue
            given = {key: expand(value, context) for key, value in step.get("with", step.get("env", {})).items()}
            if "uses" in step:
                outputs = self.serve(step["uses"].split("@")[0], given)
            else:
                files["GITHUB_OUTPUT"].write_text("")
                given["PATH"] = ":".join([*files["GITHUB_PATH"].read_text().splitlines(), variables["PATH"]])
                shell = [step["shell"], "-eo", "pipefail", "-c", step["run"]]
                place = workspace / expand(step.get("working-directory", "."), context)
                status = subprocess.run(shell, cwd=place, env=variables | given, check=False).returncode
                passed &= status == 0 or step.get("continue-on-error", False)
                outputs = read_outputs(files["GITHUB_OUTPUT"])
            context |= {f"steps.{step.get('id')}.outputs.{key}": value for key, value in outputs.items()}
            done.append(step.get("id"))
        assert not git(workspace, "status", "--porcelain", "--ignored"), "the working tree was touched"
        outputs = {name: expand(output["value"], context) for name, output in ACTION["outputs"].items()}
        summary = files["GITHUB_STEP_SUMMARY"].read_text()
        return Job(passed, "install" in done, (self.temp / "called-gh").exists(), outputs, summary, self.artifact)

    def of_runner(self, action: Path) -> dict[str, str]:
        system = {"RUNNER_OS": "Linux", "RUNNER_ARCH": "X64"}
        return system | {"RUNNER_TEMP": str(self.temp), "GITHUB_ACTION_PATH": str(action)}


def pushes(hub: Hub, first: str, strong: str, broken: str, weak: str) -> None:
    job = hub.push(strong, weak, build='make EXE="engine" UNUSED=\'a,"b" $(touch hacked)\'\ntest ! -e hacked\n')
    assert job.passed and job.has_built_plybench and job.outputs["verdict"] == "noise" and not job.outputs["elo"]
    assert strong.startswith(job.check()["base"]) and not job.has_called_gh

    # An earlier commit's run ends later, and its first push to the history is refused, as if another got there first.
    hook = hub.origin / ".git" / "hooks" / "pre-receive"
    hook.write_text('#!/bin/sh\nrm "$0"\nexit 1\n')
    hook.chmod(0o755)
    forced = hub.push("1" * 40, broken)
    assert not forced.passed and not forced.has_built_plybench and strong.startswith(forced.check()["base"])
    assert not hook.exists() and [entry["verdict"] for entry in hub.history()] == ["noise", "failed"]
    with (forced.artifact / "trend" / "trend.csv").open() as table:
        assert [row["subject"] for row in csv.DictReader(table)] == ["Break the build", SUBJECT]
    assert (forced.artifact / "trend" / "trend.html").exists()

    job = hub.push("0" * 40, first, branch="topic")
    assert first.startswith(job.check()["base"]) and len(hub.history()) == 2


def pull_requests(hub: Hub, strong: str, broken: str) -> None:
    job = hub.pull_request(strong, "broken", REPOSITORY)
    assert not job.passed and job.outputs["verdict"] == "failed" and "the build failed" in job.summary
    assert hub.comments() == [OTHER_COMMENT, job.summary]

    # The tip of main is as weak, so only the merge base's stand-in shows the loss. The games need little of the budget.
    job = hub.pull_request(broken, WEAK, REPOSITORY, budget="5min", build="", exe="", engine="engine.toml")
    assert not job.passed and job.outputs["verdict"] == "worse" and f"{strong[:7]} stands in" in job.summary
    assert float(job.outputs["elo"]) == job.check()["elo"] < 0 and (job.artifact / "games" / "report.html").exists()
    comments = hub.comments()
    assert comments == [OTHER_COMMENT, job.summary] and "https://example.org/artifact" in job.summary

    job = hub.pull_request(strong, STRONG, FORK, budget="$(touch hacked)")
    assert not job.passed and job.outputs["verdict"] == "failed" and "There is no verdict" in job.summary
    assert not job.has_called_gh and hub.comments() == comments and len(hub.history()) == 2


def cache_keys(hub: Hub) -> None:
    """The key follows the source, wherever that lies, and the system."""
    copy = hub.folder / "copy"
    shutil.copytree(ROOT, copy, symlinks=True, ignore=shutil.ignore_patterns(".git", "target", "runs"))
    action, output = copy / "scripts" / "action", hub.temp / "key"

    def key(**system: str) -> str:
        files = {"GITHUB_OUTPUT": str(output), "GITHUB_PATH": os.devnull}
        subprocess.run([action / "cache-key.sh"], env=os.environ | hub.of_runner(action) | files | system, check=True)
        return read_outputs(output)["key"]

    (saved,) = (path.name for path in hub.folder.glob("cache/*"))
    assert key() == saved != key(RUNNER_ARCH="ARM64")
    (copy / "reports" / "src" / "lib.rs").write_text("")
    assert key() != saved


def bisect(hub: Hub) -> None:
    """The manual's recipe, as it is printed there."""
    large = (ROOT / "positions" / "data" / "large.epd").read_text().splitlines(keepends=True)
    (hub.folder / "suite.epd").write_text("".join(large[:40]))
    recipe = MANUAL.split("```sh")[-1].split("```")[0].replace("bundled:large --depth 7", "../suite.epd --depth 5")
    git(hub.origin, "tag", "v1.0", hub.commit("lmr", "Release"))
    specs = ["lmr", "broken", "lmr", "lmr,lmr=false", "lmr,lmr=false"]
    commits = [hub.commit(spec, "Go on") for spec in specs]
    variables = hub.variables | {"PATH": f"{PLYBENCH.parent}:{os.environ['PATH']}", "EXE": "engine"}
    told = subprocess.check_output(["sh", "-e", "-c", recipe], cwd=hub.origin, env=variables, text=True)
    assert f"{commits[3]} is the first bad commit" in told and "the build failed" in told, told


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        lint(Path(scratch) / "lint")
        hub = Hub(Path(scratch))
        # A commit that builds costs seconds to check, so few cases use one.
        first, strong = hub.commit("broken", "Start"), hub.commit(STRONG, "Search")
        broken, weak = hub.commit("broken", "Break the build"), hub.commit(WEAK, SUBJECT)
        pushes(hub, first, strong, broken, weak)
        pull_requests(hub, strong, broken)
        cache_keys(hub)
        bisect(hub)
    print("the action passes actionlint, and works for pushes, pull requests and forks")


if __name__ == "__main__":
    main()
