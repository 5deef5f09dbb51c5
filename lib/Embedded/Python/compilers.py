"""The calls that compile source, and the options that they give it."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from expressions import (
    DEVICE_CODE,
    REST,
    Branch,
    Call,
    Pair,
    Scope,
    items_in,
    strings_in,
)
from formatting import PLACEHOLDER, Unknown, Value
from launches import Launch, Launches
from traced import Traced, concatenate, made_at

PYCUDA = "source nvcc options keep no_extern_c arch code cache_dir include_dirs"
# Each function's parameters in order, as far as they matter.
PARAMETERS = {
    "SourceModule": PYCUDA,
    "DynamicSourceModule": PYCUDA,
    "RawKernel": "code name options backend",
    "RawModule": "code",
    "compile_using_nvrtc": "source options",
    "Program": "code code_type options",
    "nvrtcCreateProgram": "src name numHeaders headers includeNames",
    "_compile_kernel": "kernel_source kernel_name compute_capability header_code "
    "cuda_include_dirs nvcc_options",
    "load_inline": "name cpp_sources cuda_sources functions extra_cflags "
    "extra_cuda_cflags extra_ldflags extra_include_paths",
}
SOURCES = ("source", "src", "cuda_sources", "kernel_source", "code")
OPTIONS = ("options", "extra_cuda_cflags", "nvcc_options")
INCLUDE_PATHS = ("include_dirs", "cuda_include_dirs", "extra_include_paths")
USE_NVCC = ("SourceModule", "DynamicSourceModule", "load_inline")
LOAD_INLINE_HEADERS = ("torch/types.h", "cuda.h", "cuda_runtime.h")

# The options with a value that matter, and their short names.
VALUE_OPTIONS = {
    **dict.fromkeys(["-D", "--define-macro"], "-D"),
    **dict.fromkeys(["-U", "--undefine-macro"], "-U"),
    **dict.fromkeys(["-I", "--include-path"], "-I"),
    **dict.fromkeys(["-include", "--pre-include"], "-include"),
    **dict.fromkeys(["-std", "--std"], "-std"),
    **dict.fromkeys(["-arch", "--gpu-architecture"], "-arch"),
    **dict.fromkeys(["-gencode", "--generate-code"], "-gencode"),
    **dict.fromkeys(["-rdc", "--relocatable-device-code"], "-rdc"),
    **dict.fromkeys(["-optf", "--options-file"], "-optf"),
    **dict.fromkeys(["-Xcompiler", "--compiler-options"], "-Xcompiler"),
    "-isystem": "-isystem",
    "--offload-arch": "--offload-arch",
}
SWITCHES = ("-G", "--device-debug", "-dc", "--device-c")
# The fields of cuda.core's ProgramOptions.
FIELDS = {
    "define_macro": "-D",
    "undefine_macro": "-U",
    "include_path": "-I",
    "pre_include": "-include",
    "std": "-std",
    "arch": "-arch",
}
SWITCH_FIELDS = {"debug": "-G", "relocatable_device_code": "-dc"}


class Source(NamedTuple):
    """See Compiling.h."""

    code: Traced
    nvrtc: bool = False
    flags: tuple[str, ...] = ()
    seen: bool = True
    unknown: tuple[str, ...] = ()
    launches: tuple[Launch, ...] = ()


def is_none(value: Value) -> bool:
    return isinstance(value, Unknown) and isinstance(value.spelling, ast.Constant)


class Options:
    """Macros may hold placeholders, so they become directives and not flags."""

    def __init__(self, origin: int, nvrtc: bool) -> None:
        self.origin = origin
        self.nvrtc = nvrtc
        self.lines: list[Traced] = []
        self.flags: list[str] = []
        self.unknown: list[str] = []
        self.choices: frozenset[Branch] = frozenset()

    def texts(self, value: Value | None, may_set_macros: bool = True) -> list[str]:
        """The strings in `value`. Whatever else it holds is noted as unknown."""
        texts = []
        for item in items_in(value):
            if isinstance(item, Traced):
                self.choices |= item.choices
                texts.append(item.text)
            else:
                texts.append("")
                if may_set_macros and not is_none(item):
                    self.unknown.append(
                        str(item) if isinstance(item, Unknown) else "options"
                    )
        return texts

    def read(self, value: Value | None) -> None:
        if isinstance(value, dict):
            self.read_fields(value)
        else:
            self.read_words(self.texts(value))

    def read_words(self, texts: list[str]) -> None:
        words = (
            word
            for text in texts
            for word in re.split(r"\s+(?=-[-A-Za-z])", text.strip())
        )
        for word in words:
            name, *given = re.split(r"(?<=^-[DUI])(?=.)=?|[=\s]", word, maxsplit=1)
            if name in VALUE_OPTIONS:
                self.add(VALUE_OPTIONS[name], given[0] if given else next(words, ""))
            elif word in SWITCHES:
                self.flags.append(word)
            elif re.match(f"-*{PLACEHOLDER}", word):
                self.add_unknown(word)

    def read_fields(self, fields: Scope) -> None:
        self.texts(fields.get(REST))
        for field, option in FIELDS.items():
            value = fields.get(field, ())
            is_pair = isinstance(value, Pair) and not isinstance(value[0], tuple)
            for item in value if isinstance(value, tuple) and not is_pair else [value]:
                texts = self.texts(item, option in ("-D", "-U", "-include"))
                if option == "-D" and all(texts):
                    texts = ["=".join(texts)]
                elif option == "-D":
                    continue
                for text in texts:
                    self.add(option, text)
        self.flags += [
            flag for field, flag in SWITCH_FIELDS.items() if fields.get(field) == 1
        ]

    def add(self, option: str, value: str) -> None:
        if not (value := value.strip()):
            return
        is_known = not re.search(PLACEHOLDER, value)
        if option in ("-D", "-U"):
            # To nvcc, -DA=1,B=2 is a list.
            for macro in [value] if self.nvrtc else re.split(r",(?![^(]*\))", value):
                self.add_macro(option, macro)
        elif option == "-Xcompiler":
            self.read_words(value.strip("\"'").split(","))
        elif option == "-include" and is_known:
            self.add_line(f'#include "{value}"')
        elif is_known:
            self.flags += [option, value]
        elif option in ("-include", "-optf"):
            self.add_unknown(f"{option} {value}")

    def add_macro(self, option: str, macro: str) -> None:
        parts = re.fullmatch(r"(\w+)(\([\w, .]*\))?(?:=(.*))?", macro)
        if not parts:
            self.add_unknown(option + macro)
            return
        self.add_line(f"#undef {parts[1]}")
        if option == "-D":
            body = "1" if parts[3] is None else parts[3]
            self.add_line(f"#define {parts[1]}{parts[2] or ''} {body}")

    def add_line(self, line: str) -> None:
        self.lines.append(made_at(self.origin, line))

    def add_unknown(self, option: str) -> None:
        self.unknown.append(re.sub(f"{PLACEHOLDER}|[^ -~]", "...", option))


def bind(call: Call, parameters: str) -> Scope:
    return dict(zip(parameters.split(), call.arguments)) | call.named


def later_steps(program: Call, calls: Sequence[Call]) -> list[Call]:
    """The calls that compile `program` or name kernels in it."""
    if program.name == "Program":
        return [call for call in calls if call.receiver is program.result]
    if program.name != "nvrtcCreateProgram":
        return []
    handles = [call.result for call in calls if call.name == program.name]
    steps = []
    latest = None
    for call in calls:
        if call.name == program.name:
            latest = call.result
        elif call.name in ("nvrtcCompileProgram", "nvrtcAddNameExpression"):
            # A handle often passes through a function that checks for errors.
            handle = bind(call, "prog").get("prog")
            if (handle if handle in handles else latest) is program.result:
                steps.append(call)
    return steps


def with_headers(code: Traced, given: Scope) -> Traced:
    """NVRTC can be handed the text of headers."""
    names, texts = (items_in(given.get(key)) for key in ("includeNames", "headers"))
    for name, text in zip(names, texts):
        if isinstance(name, Traced) and isinstance(text, Traced):
            first = re.search(
                rf'#\s*include\s*[<"]{re.escape(name.text)}[>"]', code.text
            )
            if first:
                code = concatenate([code[: first.start()], text, code[first.end() :]])
    return code


def assemble(
    call: Call, given: Scope, parts: list[Traced], more: Scope, names: list[Value]
) -> Source:
    """`more` holds the arguments of the call that compiles, if that is another."""
    origin = next(part.origins[0] for part in parts if part.text)
    backend = [each.text for each in strings_in(given.get("backend"))]
    options = Options(origin, call.name not in USE_NVCC and backend != ["nvcc"])
    for arguments in (given, more):
        for key in (*OPTIONS, REST):
            options.read(arguments.get(key))
    for key in INCLUDE_PATHS:
        for path in strings_in(given.get(key)):
            options.add("-I", path.text)
    for architecture in strings_in(given.get("arch")):
        if architecture.text.startswith("sm_"):
            options.add("-arch", architecture.text)
    if call.name == "load_inline":
        for header in LOAD_INLINE_HEADERS:
            options.add_line(f"#include <{header}>")
    else:
        # These compile for one GPU, with no pass for later ones.
        options.flags.append("-cubin")
    options.texts(given.get("header_code"))

    lines = [*options.lines, *strings_in(given.get("header_code")), *parts]
    wanted = (*names, *(each.get("name_expressions", ()) for each in (given, more)))
    for index, name in enumerate(strings_in(wanted)):
        if name.text and not re.search(PLACEHOLDER, name.text):
            address = "&" + name.text.lstrip("&")
            lines.append(made_at(name.origins[0], f"auto *named_{index} = {address};"))
    code = concatenate(part for line in lines for part in (line, made_at(origin, "\n")))
    code = with_headers(code, given)
    code.choices = options.choices.union(*(part.choices for part in parts))
    return Source(
        code,
        options.nvrtc,
        tuple(options.flags),
        seen=bool(more) or call.name != "nvrtcCreateProgram",
        unknown=tuple(dict.fromkeys(options.unknown)),
    )


def compiled_sources(calls: Sequence[Call]) -> Iterator[Source]:
    """What the compiler sees, each time that it is handed device code."""
    launches = Launches(calls)
    for call in calls:
        if call.name not in PARAMETERS:
            continue
        parameters = PARAMETERS[call.name]
        # Later versions of PyTorch have no header_code.
        if not any(isinstance(each, Traced) for each in call.arguments[3:4]):
            parameters = parameters.replace("header_code ", "")
        given = bind(call, parameters)
        parts = list(
            strings_in(next((given[key] for key in SOURCES if key in given), ()))
        )
        if not any(DEVICE_CODE.search(part.text) for part in parts):
            continue
        names: list[Value] = []
        compilations = []
        for step in later_steps(call, calls):
            if step.name == "nvrtcAddNameExpression":
                names += step.arguments[1:]
            elif step.name == "nvrtcCompileProgram":
                compilations.append(bind(step, "prog numOptions options"))
            elif step.name == "compile":
                # pynvrtc takes options where cuda.core takes the kind of output.
                kinds = [each.text for each in strings_in(given.get("code_type"))]
                first = "target_type" if kinds == ["c++"] else "options"
                compilations.append(bind(step, f"{first} name_expressions"))
        for more in compilations or [{}]:
            source = assemble(call, given, parts, more, names)
            yield source._replace(launches=launches.of(call))
