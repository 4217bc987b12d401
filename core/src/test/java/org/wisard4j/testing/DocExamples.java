package org.wisard4j.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles and runs the Java blocks of the manual, so that an example cannot outlive the API that it shows. */
public final class DocExamples {
    public static final Path ROOT = Path.of(System.getProperty("wisard4j.root", ".."));
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```java\\R(.*?)^```");

    /** A line that declares a list or a whole number, and whose comment is that value. */
    private static final Pattern CLAIM = Pattern.compile("(?m)^((?:List<String>|int) (\\w+) = .*;) +// (\\[.*]|\\d+)$");

    private DocExamples() {}

    /**
     * Compiles each block as the body of a method.
     *
     * @param imports what a reader is taken to have imported
     * @param parameters the variables that a reader is taken to have
     * @return how many blocks there were
     */
    public static int compile(List<Path> pages, List<String> imports, String parameters, Path scratch)
            throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-d",
                scratch.toString(),
                "-cp",
                System.getProperty("java.class.path")));
        String header = imports.stream().map(name -> "import " + name + ";").collect(Collectors.joining());
        int count = 0;
        for (Path page : pages) {
            for (String block : BLOCK.matcher(Files.readString(page))
                    .results()
                    .map(found -> found.group(1))
                    .toList()) {
                String name = page.getFileName().toString().replaceAll("\\W", "_") + ++count;
                String source = header + "class " + name + " { static void run(" + parameters + ") throws Exception {\n"
                        + CLAIM.matcher(block).replaceAll("$1 assert String.valueOf($2).equals(\"$3\") : $2;") + "}}";
                arguments.add(Files.writeString(scratch.resolve(name + ".java"), source)
                        .toString());
            }
        }
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int status =
                ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(String[]::new));
        assertThat(status).as(messages.toString(StandardCharsets.UTF_8)).isZero();
        return count;
    }

    /** Runs what {@link #compile} left in the folder, with no parameters, as a program that works in that folder. */
    public static void run(Path scratch) throws IOException, InterruptedException {
        String calls;
        try (Stream<Path> files = Files.list(scratch)) {
            calls = files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".java"))
                    .sorted()
                    .map(name -> name.replace(".java", ".run();"))
                    .collect(Collectors.joining());
        }
        Files.writeString(
                scratch.resolve("All.java"),
                "class All { public static void main(String[] args) throws Exception {" + calls + "}}");
        String classPath = "." + File.pathSeparator + System.getProperty("java.class.path");
        JdkTool.run(scratch, "javac", "-proc:none", "-cp", classPath, "All.java")
                .orFail();
        JdkTool.run(scratch, "java", "-ea", "-cp", classPath, "All").orFail();
    }
}
