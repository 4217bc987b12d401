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
  scratch=$classes.$$
  find "${jar%/*}" -name 'wisard*.jsa*' ! -newer "$jar" -prune -exec rm -rf {} + 2>/dev/null || true
  mkdir -p "$scratch"
  # shellcheck disable=SC2086 # the options are meant to split into words
  {
    "$java" $options -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$scratch/list" -cp "$jar" \
      org.wisard4j.cli.build.CdsWarmup "$scratch" &&
      "$java" $options -XX:+UseSerialGC -Xshare:dump -XX:SharedClassListFile="$scratch/list" \
        -XX:SharedArchiveFile="$scratch/archive" -cp "$jar"
  } </dev/null >/dev/null 2>&1 || true
  touch "$scratch/archive"
  mv -f "$scratch/archive" "$classes"
  rm -rf "$scratch"
}

launch() {
  options="-XX:MaxRAMPercentage=75 -XX:-UsePerfData -Xlog:disable"
  # An archive fits one JVM and one place of the jar, so its name depends on both.
  # shellcheck disable=SC2012 # the listing is only hashed
  key=$(ls -iL "$(command -v "$java")" "$jar" | cksum)
  classes=${jar%.jar}-${key%%[!0-9]*}.jsa
  # shellcheck disable=SC3013 # every current sh has -nt
  if [ -w "${jar%/*}" ] && { [ ! -f "$classes" ] || [ "$jar" -nt "$classes" ]; }; then archive_classes; fi
  set -- -cp "$path" org.wisard4j.cli.Main "$@"
  if [ -s "$classes" ]; then set -- -XX:SharedArchiveFile="$classes" "$@"; fi

  case "${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" in
    *+Use*GC*) ;;
    *) options="$options -XX:+UseSerialGC" ;;
  esac
  if [ -d /sys/kernel/mm/transparent_hugepage ]; then options="$options -XX:+UseTransparentHugePages"; fi
  if [ -t 2 ]; then options="$options -Dwisard.terminal=true"; fi
  # The Parquet reader loads a native library, of which newer JDKs would warn.
  if [ "$path" != "$jar" ]; then options="$options --enable-native-access=ALL-UNNAMED"; fi
  # In the C locale Java would garble file names and column names that are not ASCII.
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac

  set -f
  # shellcheck disable=SC2086 # both lists are meant to split into words
  exec "$java" $options ${JAVA_OPTS:-} "$@"
}
