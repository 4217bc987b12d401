# shellcheck shell=sh disable=SC2154
# Starts the JVM for both Unix launchers, which set $jar and the class path $path and then call launch.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
if ! command -v "$java" >/dev/null; then
  echo "wisard: Java 17 or later is needed; install it or set JAVA_HOME" >&2
  exit 1
fi

# An archive of loaded classes halves the time to start. It is a static one, because Java 17 leaves picocli's old class
# files out of a dynamic one. If it cannot be made, an empty file keeps later commands from trying again.
archive_classes() {
  scratch=$stem.jsa.$$
  find "${jar%/*}" -name 'wisard*.jsa*' ! -newer "$jar" -prune -exec rm -rf {} + 2>/dev/null || true
  rm -f "$classes"
  mkdir -p "$scratch"
  # shellcheck disable=SC2086 # the options are meant to split into words
  (
    unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
    "$java" $options -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$scratch/list" -cp "$jar" \
      org.wisard4j.cli.build.CdsWarmup "$scratch" &&
      "$java" $options -XX:+UseSerialGC -Xshare:dump -XX:SharedClassListFile="$scratch/list" \
        -XX:SharedArchiveFile="$scratch/archive" -cp "$jar"
  ) </dev/null >/dev/null 2>&1 || rm -f "$scratch/archive"
  touch "$scratch/archive"
  sync "$scratch/archive" 2>/dev/null || true
  classes=$(name_for "$scratch/archive")
  mv -f "$scratch/archive" "$classes"
  rm -rf "$scratch"
}

# Java crashes on an archive that was cut short, so each has its size in its name.
name_for() {
  printf '%s-%d.jsa' "$stem" "$(($(wc -c <"$1")))"
}

# Sets $classes, and succeeds if that archive is whole and no older than the jar.
find_archive() {
  for classes in "$stem"-*.jsa; do
    # shellcheck disable=SC3013 # every current sh has -nt
    if [ -r "$classes" ] && [ ! "$jar" -nt "$classes" ] && [ "$classes" = "$(name_for "$classes")" ]; then return 0; fi
  done
  return 1
}

launch() {
  options="-XX:MaxRAMPercentage=75 -XX:-UsePerfData -Xlog:disable"
  # An archive fits one JVM and one place of the jar, so its name depends on both.
  # shellcheck disable=SC2012 # the listing is only hashed
  key=$(ls -iL "$(command -v "$java")" "$jar" | cksum)
  stem=${jar%.jar}-${key%%[!0-9]*}
  if ! find_archive; then
    if [ -w "${jar%/*}" ]; then archive_classes; else classes=; fi
  fi
  set -- -cp "$path" org.wisard4j.cli.Main "$@"
  if [ -s "$classes" ]; then set -- -XX:SharedArchiveFile="$classes" "$@"; fi

  # Java refuses two collectors, and a file of options may name one.
  case "${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}" in
    *+Use*GC* | *+AggressiveHeap* | *@* | *-XX:VMOptionsFile=* | *-XX:Flags=*) ;;
    *) options="$options -XX:+UseSerialGC" ;;
  esac
  if [ -d /sys/kernel/mm/transparent_hugepage ]; then options="$options -XX:+UseTransparentHugePages"; fi
  if [ -t 2 ]; then options="$options -Dwisard.terminal=true"; fi
  # The decompressors for Parquet use sun.misc.Unsafe, of which Java 24 and later would warn.
  options="$options -Dsun.misc.unsafe.memory.access=allow"
  # Java garbles names that are not ASCII in the C locale, to which it also falls back if any part of the locale is not
  # installed. Then `locale` complains under its own name.
  case $(locale charmap 2>&1) in ANSI_X3.4* | *ASCII | *locale*) export LC_ALL=C.UTF-8 ;; esac

  set -f
  # shellcheck disable=SC2086 # both lists are meant to split into words
  exec "$java" $options ${JAVA_OPTS:-} "$@"
}
