# shellcheck shell=sh disable=SC2154
# Starts the JVM for both Unix launchers, which set $jar and the class path $path and then call launch.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
if ! command -v "$java" >/dev/null; then
  echo "wisard: Java 17 or later is needed; install it or set JAVA_HOME" >&2
  exit 1
fi

# An archive of loaded classes halves the time to start. The command runs without one, and Java ignores one that
# another JVM made.
archive_classes() {
  scratch=$classes.$$
  "$java" -XX:ArchiveClassesAtExit="$scratch.jsa" -Xlog:disable -XX:+UseSerialGC -cp "$jar" \
    org.wisard4j.cli.Rehearsal "$scratch" </dev/null >/dev/null 2>&1 || true
  touch "$scratch.jsa"
  mv -f "$scratch.jsa" "$classes"
  rm -rf "$scratch"
}

launch() {
  classes=${jar%.jar}.jsa
  # shellcheck disable=SC3013 # every current sh has -nt
  if [ -w "${jar%/*}" ] && { [ ! -f "$classes" ] || [ "$jar" -nt "$classes" ]; }; then archive_classes; fi

  options="-XX:MaxRAMPercentage=75 -XX:-UsePerfData -Xlog:disable"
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
  exec "$java" $options -XX:SharedArchiveFile="$classes" ${JAVA_OPTS:-} -cp "$path" org.wisard4j.cli.Main "$@"
}
