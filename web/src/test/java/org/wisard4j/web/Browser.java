package org.wisard4j.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;

/**
 * Headless Chromium from the PATH, shared by all tests. Without it a test is skipped, or fails under CI. A test fails
 * if the console has a warning or an error. {@code -Dscreenshots=FOLDER} keeps a picture of each view.
 */
final class Browser implements BeforeEachCallback, AfterEachCallback {
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");
    private static final long PATIENCE_NANOS = 20_000_000_000L;
    private static final int WIDE = 1280;
    static final int NARROW = 360;

    /** A4 less its margins. */
    private static final int PAPER = 700;

    ChromeDriver driver;

    private record Session(ChromeDriver driver) implements AutoCloseable {
        @Override
        public void close() {
            driver.quit();
        }
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        Optional<File> chromium = onPath("chromium", "chromium-browser", "google-chrome");
        Optional<File> chromedriver = onPath("chromedriver");
        boolean found = chromium.isPresent() && chromedriver.isPresent();
        String need = "needs chromium and chromedriver on the PATH";
        if (System.getenv("CI") == null) {
            assumeTrue(found, need);
        }
        assertThat(found).as(need).isTrue();
        driver = context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(Session.class, key -> start(chromium.get(), chromedriver.get()), Session.class)
                .driver();
        resize(WIDE, 720);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (driver != null) {
            List<String> complaints = consoleComplaints();
            driver.get("about:blank");
            assertThat(complaints).as("the console").isEmpty();
        }
    }

    /** What the console has got since the last call. */
    List<String> consoleComplaints() {
        return driver.manage().logs().get("browser").getAll().stream()
                .filter(entry -> entry.getLevel().intValue() >= Level.WARNING.intValue())
                .map(LogEntry::getMessage)
                .toList();
    }

    private static Session start(File chromium, File chromedriver) {
        SELENIUM.setLevel(Level.SEVERE);
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium)
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--no-first-run",
                        "--no-proxy-server",
                        "--hide-scrollbars",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL"));
        return new Session(new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(chromedriver)
                        .build(),
                options));
    }

    private static Optional<File> onPath(String... names) {
        return Stream.of(Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator, -1))
                .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst();
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    List<WebElement> findAll(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    void click(String selector) {
        find(selector).click();
    }

    /** The text of each match that is on show. */
    @SuppressWarnings("unchecked")
    List<String> texts(String selector) {
        return (List<String>) driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])]"
                        + ".filter(e => e.checkVisibility()).map(e => e.textContent)",
                selector);
    }

    /** Waits until the matches read like this. */
    void expect(String selector, String... texts) {
        await(() -> assertThat(texts(selector)).as(selector).containsExactly(texts));
    }

    /** Repeats an assertion until it holds. */
    static void await(Runnable assertion) {
        for (long start = System.nanoTime(); System.nanoTime() - start < PATIENCE_NANOS; ) {
            try {
                assertion.run();
                return;
            } catch (AssertionError notYet) {
                LockSupport.parkNanos(20_000_000);
            }
        }
        assertion.run();
    }

    void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    /** Checks that the view fits a phone's width and a laptop's. */
    void checkLayout(String view) {
        for (int width : new int[] {NARROW, WIDE}) {
            resize(width, 720);
            assertThat(pageSize("Width")).as("width of " + view).isEqualTo(width);
            String folder = System.getProperty("screenshots");
            if (folder != null) {
                resize(width, pageSize("Height"));
                screenshot(Path.of(folder, view + "-" + width + ".png"));
            }
        }
    }

    /** Checks that nothing sticks out of its card on paper, where it could not be scrolled to. */
    void checkPrint() {
        resize(PAPER, 720);
        driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", "print"));
        Object cut = driver.executeScript("return [...document.querySelectorAll('.card, .scroll')]"
                + ".filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.closest('[id]').id)");
        driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", ""));
        resize(WIDE, 720);
        assertThat(cut).as("cut off in print").isEqualTo(List.of());
    }

    private int pageSize(String dimension) {
        return ((Number) driver.executeScript("return document.documentElement.scroll" + dimension)).intValue();
    }

    private void screenshot(Path file) {
        // Bars take a moment to grow.
        LockSupport.parkNanos(300_000_000);
        try {
            Files.write(file, driver.getScreenshotAs(OutputType.BYTES));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
