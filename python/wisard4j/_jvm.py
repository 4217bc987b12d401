"""Starts the JVM on first use, and turns Java's exceptions into Python's."""

from __future__ import annotations

import atexit
import contextlib
import os
import re
import shlex
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from functools import cache, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

import jpype

from wisard4j._class_archive import ClassArchive

_JAR = Path(__file__).with_name("wisard4j.jar")
_OLDEST_JAVA = 17
_LIBRARIES = ("lib/server/libjvm.so", "lib/server/libjvm.dylib", "bin/server/jvm.dll")
#: Java refuses two collectors.
_MAY_NAME_A_COLLECTOR = re.compile(r"-XX:(\+Use\w+GC$|\+AggressiveHeap|VMOptionsFile=|Flags=)")
_HOW_TO_GET_JAVA = (
    "Install it (for example with `conda install -c conda-forge openjdk` or `apt install default-jre-headless`), "
    "or set JAVA_HOME to where it is."
)

_P = ParamSpec("_P")
_R = TypeVar("_R")
_lock = threading.Lock()
_started_in: int | None = None


class JavaNotFoundError(RuntimeError):
    """There is no Java that can run the library."""


def java(name: str) -> Any:
    """A Java class by its full name, such as ``org.wisard4j.classify.Wisard``."""
    start()
    return _java_class(name)


def java_errors(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """Makes a function start Java, and raise a Java exception as the Python one that means the same."""

    @wraps(function)
    def call(*arguments: _P.args, **keywords: _P.kwargs) -> _R:
        start()
        try:
            return function(*arguments, **keywords)
        except jpype.JException as error:
            raise translated(error) from None

    return call


@cache
def _java_class(name: str) -> Any:
    return jpype.JClass(name)


def translated(error: Any) -> BaseException:
    """The Python exception for a Java one, or else that one itself."""

    def is_a(*names: str) -> bool:
        return isinstance(error, tuple(map(java, names)))

    message = str(error.getMessage())
    if is_a("org.wisard4j.WisardException", "java.lang.IllegalArgumentException"):
        return ValueError(message)
    if is_a("java.nio.file.NoSuchFileException"):
        return FileNotFoundError(f"no such file or folder: {message}")
    if is_a("java.nio.file.AccessDeniedException"):
        return PermissionError(f"permission denied: {message}")
    if is_a("java.io.IOException", "java.io.UncheckedIOException"):
        return OSError(message)
    if is_a("java.lang.OutOfMemoryError"):
        return MemoryError("Java ran out of memory; allow it more before Python starts, as with JAVA_OPTS=-Xmx16g")
    return cast(BaseException, error)


@cache
def start() -> None:
    """Starts Java, once."""
    global _started_in
    with _lock:
        if _started_in == os.getpid():
            return
        if _started_in is not None:
            # A forked child has none of the JVM's threads, and would hang at the first collection.
            raise RuntimeError(
                "wisard4j cannot run in a process that was forked after Java started; "
                "use joblib, or multiprocessing.get_context('spawn')"
            )
        if not _JAR.is_file():
            raise RuntimeError(f"{_JAR} is missing; build it with `./mvnw -pl python -am package -DskipTests`")
        if jpype.isJVMStarted():
            jpype.addClassPath(_JAR)
        else:
            _launch()
        _check_version()
        _started_in = os.getpid()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=start.cache_clear)


def _launch() -> None:
    added = filter(None, jpype.getClassPath(env=False).split(os.pathsep))
    library, classpath = _find_jvm(), [str(_JAR), *_jpype_jars(), *added]
    given = shlex.split(os.environ.get("JAVA_OPTS", ""), posix=os.name != "nt")
    others = [*given, *" ".join(os.environ.get(name, "") for name in ("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS")).split()]
    options, archive = _options(others), None
    if not any(option.startswith(("-Xshare", "-XX:SharedArchiveFile")) for option in others):
        # The estimators and wisardpkg's classes load different parts of the library.
        front = "estimators" if "wisard4j._estimator" in sys.modules else "wisardpkg"
        archive = ClassArchive([library, jpype.__file__, *classpath], [front, *options])
    with _signals_kept():
        # With interrupt=True, JPype installs no handlers of its own.
        arguments = [*options, *(archive.options if archive else []), *given]
        jpype.startJVM(library, *arguments, classpath=classpath, interrupt=True)
    if archive and archive.listing:
        atexit.register(_make_archive, archive, options)


@contextlib.contextmanager
def _signals_kept() -> Iterator[None]:
    """Gives back the signals that Java takes as it starts, even with -Xrs."""
    if hasattr(signal, "SIGRTMAX"):
        # Java suspends its threads with SIGUSR2, unless it is told another. It uses SIGRTMAX - 2 already.
        os.environ.setdefault("_JAVA_SR_SIGNUM", str(signal.SIGRTMAX - 3))
    on_broken_pipe = signal.getsignal(signal.SIGPIPE) if hasattr(signal, "SIGPIPE") else None
    yield
    if on_broken_pipe is not None and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGPIPE, on_broken_pipe)


def _make_archive(archive: ClassArchive, options: list[str]) -> None:
    if _started_in == os.getpid() and jpype.isJVMStarted():
        with contextlib.suppress(jpype.JException):
            java("org.wisard4j.python.ClassArchive").makeLater(str(archive.listing), str(archive.stem), options)


def _jpype_jars() -> list[str]:
    """Debian's JPype keeps its own jar apart, and cannot start unless that is on the class path."""
    from_debian = Path(jpype.__file__).is_relative_to("/usr/lib/python3/dist-packages")
    return ["/usr/share/java/org.jpype.jar"] if from_debian else []


def _find_jvm() -> str:
    """The Java that the shell would run, before any other that JPype can find."""
    chosen = os.environ.get("JAVA_HOME")
    if chosen:
        library = _library_in(Path(chosen))
        if library is None:
            raise JavaNotFoundError(
                f"wisard4j needs Java {_OLDEST_JAVA} or later, but JAVA_HOME is {chosen}, which holds none. "
                + _HOW_TO_GET_JAVA
            )
        return library
    command = shutil.which("java")
    library = _library_in(Path(command).resolve().parent.parent) if command else None
    try:
        return library or str(jpype.getDefaultJVMPath())
    except (jpype.JVMNotFoundException, jpype.JVMNotSupportedException, OSError):
        raise JavaNotFoundError(
            f"wisard4j needs Java {_OLDEST_JAVA} or later, and found none. {_HOW_TO_GET_JAVA}"
        ) from None


def _library_in(home: Path) -> str | None:
    return next((str(home / name) for name in _LIBRARIES if (home / name).is_file()), None)


def _options(users_own: list[str]) -> list[str]:
    options = [
        # So that a Java that is too old starts, and can be named as the cause.
        "-XX:+IgnoreUnrecognizedVMOptions",
        "--enable-native-access=ALL-UNNAMED",
        # Leaves SIGINT, SIGTERM, SIGHUP and SIGQUIT to Python. Java would then open a socket for tools at once.
        "-Xrs",
        "-XX:+DisableAttachMechanism",
        "-XX:MaxRAMPercentage=75",
        "-XX:-UsePerfData",
        # Java would tell standard output of an archive or of huge pages that it does without.
        "-Xlog:disable",
    ]
    if os.path.isdir("/sys/kernel/mm/transparent_hugepage"):
        options.append("-XX:+UseTransparentHugePages")
    if not any(_MAY_NAME_A_COLLECTOR.match(option) for option in users_own):
        options.append("-XX:+UseSerialGC")
    return options


def _check_version() -> None:
    system = jpype.JClass("java.lang.System")
    version = str(system.getProperty("java.specification.version"))
    if float(version) < _OLDEST_JAVA:
        raise JavaNotFoundError(
            f"wisard4j needs Java {_OLDEST_JAVA} or later, but {system.getProperty('java.home')} is Java {version}. "
            + _HOW_TO_GET_JAVA
        )
