#!/usr/bin/env python3
"""Plays an editor to synclint-clangd and prints the diagnostics after each step.

usage: lsp_session.py STEP...

  open FILE          open a file, which the later steps then act on
  replace OLD NEW    edit the text, without saving it
  save               write the text, and wait until the diagnostics change
  fix                apply the first diagnostic's quick fix and print the text
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlparse

SEVERITIES = {1: "error", 2: "warning", 3: "information", 4: "hint"}
CAPABILITIES = {
    "general": {"positionEncodings": ["utf-32"]},
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True, "versionSupport": True},
        "codeAction": {"codeActionLiteralSupport": {}},
    },
}


class Editor:
    def __init__(self, program="synclint-clangd", flags=()):
        self.server = subprocess.Popen(
            [program, "--log=error", "--background-index=false"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.requests = 0
        self.request(
            "initialize",
            {
                "rootUri": Path.cwd().as_uri(),
                "capabilities": CAPABILITIES,
                "initializationOptions": {"fallbackFlags": flags},
            },
        )
        self.send("initialized", {})

    def send(self, method, params, **members):
        message = {"jsonrpc": "2.0", "method": method, "params": params, **members}
        body = json.dumps(message).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self):
        header = self.server.stdout.readline()
        if not header:
            sys.exit(f"the server ended with status {self.server.wait()}")
        self.server.stdout.readline()
        return json.loads(self.server.stdout.read(int(header.split(b":")[1])))

    def request(self, method, params):
        self.requests += 1
        self.send(method, params, id=self.requests)
        while (reply := self.receive()).get("id") != self.requests:
            pass
        return reply["result"]

    def await_diagnostics(self):
        while True:
            params = self.receive().get("params", {})
            if (params.get("uri"), params.get("version")) == (self.uri, self.version):
                self.diagnostics = params["diagnostics"]
                return

    def open(self, path):
        self.path = Path(path).absolute()
        self.uri = self.path.as_uri()
        self.text = Path(path).read_text(errors="replace")
        self.version = 1
        document = {"uri": self.uri, "version": 1, "languageId": "cuda"}
        self.send(
            "textDocument/didOpen", {"textDocument": document | {"text": self.text}}
        )
        self.await_diagnostics()

    def change(self, text):
        self.text = text
        self.version += 1
        self.send(
            "textDocument/didChange",
            {
                "textDocument": {"uri": self.uri, "version": self.version},
                "contentChanges": [{"text": text}],
                "wantDiagnostics": True,
            },
        )
        self.await_diagnostics()

    def save(self):
        self.path.write_text(self.text)
        self.send("textDocument/didSave", {"textDocument": {"uri": self.uri}})
        before = self.diagnostics
        while self.diagnostics == before:
            self.await_diagnostics()

    def offset(self, position):
        lines = self.text.splitlines(keepends=True)
        return sum(map(len, lines[: position["line"]])) + position["character"]

    def fix(self):
        diagnostic = self.diagnostics[0]
        (action,) = self.request(
            "textDocument/codeAction",
            {
                "textDocument": {"uri": self.uri},
                "range": diagnostic["range"],
                "context": {"diagnostics": [diagnostic], "only": ["quickfix"]},
            },
        )
        text = self.text
        edits = action["edit"]["changes"][self.uri]
        for edit in reversed(edits):
            start, end = (self.offset(edit["range"][key]) for key in ("start", "end"))
            text = text[:start] + edit["newText"] + text[end:]
        self.change(text)
        return action["title"]

    def close(self):
        self.request("shutdown", None)
        self.send("exit", None)
        return self.server.wait()


def place(uri, span):
    name = os.path.basename(unquote(urlparse(uri).path))
    return f"{name}:{span['start']['line'] + 1}:{span['start']['character'] + 1}"


def show(editor, step):
    print(f"{step}: {len(editor.diagnostics)} diagnostics")
    for item in editor.diagnostics:
        print(
            f"{place(editor.uri, item['range'])}: {SEVERITIES[item['severity']]}:",
            f"{item['message']} [{item.get('code')}]",
        )
        for note in item.get("relatedInformation", []):
            where = note["location"]
            print(f"{place(where['uri'], where['range'])}: related: {note['message']}")


def main():
    editor = Editor()
    words = iter(sys.argv[1:])
    for step in words:
        if step == "open":
            editor.open(next(words))
        elif step == "replace":
            old, new = next(words), next(words)
            assert old in editor.text, f"the text has no {old!r}"
            editor.change(editor.text.replace(old, new))
        elif step == "save":
            editor.save()
        elif step == "fix":
            print(f"action: {editor.fix()}\n{editor.text}")
        else:
            sys.exit(__doc__)
        show(editor, step)
    return editor.close()


if __name__ == "__main__":
    sys.exit(main())
