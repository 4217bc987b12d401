package org.wisard4j.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.interactions.Sequence;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;
import org.wisard4j.web.http.Access;
import org.wisard4j.web.http.Route;
import org.wisard4j.web.http.WebServer;
import org.wisard4j.web.playground.Playground;

class PlaygroundTest {
    @RegisterExtension
    final Browser browser = new Browser();

    private WebServer server;

    private void open(Access access, List<Route> routes, String fragment) throws IOException {
        server = WebServer.start(access, routes, System.err::println);
        browser.driver.get(server.url() + "/" + fragment);
    }

    private void open(String view) throws IOException {
        open(Access.loopback(0), Playground.routes(), "#" + view);
        Browser.await(() -> assertThat(browser.texts("#view-" + view)).hasSize(1));
    }

    @AfterEach
    void stop() {
        if (server != null) {
            browser.driver.get("about:blank");
            server.close();
        }
    }

    /** Drags along a straight line in one jump, given in pixels from the element's centre. */
    private void drag(PointerInput.Kind kind, String selector, int fromX, int fromY, int toX, int toY) {
        PointerInput pointer = new PointerInput(kind, kind.name());
        PointerInput.Origin centre = PointerInput.Origin.fromElement(browser.find(selector));
        Sequence steps = new Sequence(pointer, 0)
                .addAction(pointer.createPointerMove(Duration.ZERO, centre, fromX, fromY))
                .addAction(pointer.createPointerDown(0))
                .addAction(pointer.createPointerMove(Duration.ZERO, centre, toX, toY));
        browser.driver.perform(List.of(steps.addAction(pointer.createPointerUp(0))));
    }

    private void press(CharSequence... keys) {
        new Actions(browser.driver).sendKeys(keys).perform();
    }

    private void teach(int place) {
        teach("#r-classes .primary", place);
    }

    private void teach(String buttons, int place) {
        Browser.await(() -> assertThat(browser.texts(buttons)).hasSizeGreaterThan(place));
        WebElement button = browser.findAll(buttons).get(place);
        Browser.await(() -> assertThat(button.getDomAttribute("aria-disabled")).isEqualTo("false"));
        button.click();
    }

    @Test
    void aRamIsReadAndWritten() throws IOException {
        open("ram");
        browser.expect("#ram-story", "Address 0101 is cell 5.");
        browser.expect("#ram-output", "1");
        browser.checkLayout("ram");
        browser.click("#ram-bits button");
        browser.expect("#ram-story", "Address 1101 is cell 13.");
        browser.expect("#ram-output", "0");
        browser.click("#ram-clear");
        browser.click("#ram-write-1");
        browser.expect("#ram-cells .set", "11011");
        browser.expect("#ram-output", "1");
        press(Keys.TAB, Keys.ENTER);
        browser.expect("#ram-cells .set");
        browser.find("#ram-cells button").sendKeys(Keys.ARROW_DOWN);
        press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.SPACE);
        browser.expect("#ram-bits button", "0", "1", "1", "0");
    }

    @Test
    void aDiscriminatorTrainsTestsAndClears() throws IOException {
        open("discriminator");
        browser.expect("#d-score", "0");
        browser.click("#d-train");
        browser.expect("#d-score", "16");
        browser.click("#grid button");
        browser.expect("#d-score", "15");
        assertThat(browser.texts("#rams .fires")).hasSize(15);
        assertThat(browser.findAll("#wires path")).hasSize(64);
        browser.checkLayout("discriminator");

        browser.click("#d-live");
        browser.expect("#d-score", "?");
        browser.click("#d-test");
        browser.expect("#d-score", "15");

        List<String> wiring = browser.texts("#grid button");
        browser.click("#d-rewire");
        Browser.await(() -> assertThat(browser.texts("#grid button"))
                .isNotEqualTo(wiring)
                .containsExactlyInAnyOrderElementsOf(wiring));
        browser.click("#d-clear");
        browser.click("#d-test");
        browser.expect("#d-score", "0");
    }

    @Test
    void aShiftedBarDefeatsWiringAlongRowsButNotDownColumns() throws IOException {
        open("discriminator");
        browser.click("#d-bar");
        browser.expect("#wirings label:not(:first-of-type) b", "0", "12");
        assertThat(Integer.parseInt(browser.texts("#d-score").get(0))).isBetween(1, 11);
        browser.click("input[value=rows]");
        browser.expect("#d-score", "0");
        assertThat(browser.texts("#grid button")).startsWith("1", "1", "1", "1", "2");
    }

    @Test
    void anAddressIsItsPixelsInReadingOrder() throws IOException {
        open("discriminator");
        browser.expect("#d-score", "0");
        String pixels = browser.findAll("#grid button").stream()
                .map(pixel -> Boolean.parseBoolean(pixel.getDomAttribute("aria-pressed")) ? "1" : "0")
                .collect(Collectors.joining());
        for (String wiring : List.of("random", "rows", "columns")) {
            browser.click("input[value=" + wiring + "]");
            Browser.await(() -> {
                assertThat(browser.driver.executeScript("return JSON.parse(sessionStorage.discriminator).wiring"))
                        .isEqualTo(wiring);
                String[] addresses = new String[16];
                Arrays.fill(addresses, "");
                List<String> rams = browser.texts("#grid button");
                for (int pixel = 0; pixel < rams.size(); pixel++) {
                    addresses[Integer.parseInt(rams.get(pixel)) - 1] += pixels.charAt(pixel);
                }
                assertThat(browser.texts("#rams .ram > :nth-child(2)")).containsExactly(addresses);
            });
        }
    }

    @Test
    void aReloadKeepsTheDiscriminatorAndTheBleachingLevel() throws IOException {
        open("discriminator");
        browser.click("#d-bar");
        browser.click("input[value=columns]");
        browser.expect("#d-score", "12");
        browser.click("a[href='#recogniser']");
        browser.click("#r-samples");
        browser.expect("#r-answer", "triangle");
        browser.find("#r-level").sendKeys(Keys.END, Keys.ARROW_LEFT, Keys.ARROW_LEFT);
        Browser.await(
                () -> assertThat(browser.driver.executeScript("return JSON.parse(sessionStorage.recogniser).level"))
                        .isEqualTo(4L));

        browser.driver.navigate().refresh();
        browser.expect("#r-level-shown", "4");
        assertThat(browser.find("#r-auto").isSelected()).isFalse();
        browser.click("a[href='#discriminator']");
        browser.expect("#d-score", "12");
    }

    @Test
    void aDoubleClickRemovesOneClass() throws IOException {
        open("recogniser");
        browser.expect("#r-classes .link", "Remove", "Remove", "Remove");
        new Actions(browser.driver).click(browser.find("#r-classes .link")).perform();
        browser.expect("#r-classes .name", "cross", "triangle");
        // A second click as the browser sends it, however long this machine took over the first.
        browser.driver.executeScript(
                "arguments[0].dispatchEvent(new MouseEvent('click', {detail: 2}))", browser.find("#r-classes .link"));
        browser.find("#r-name").sendKeys("star", Keys.ENTER);
        browser.expect("#r-classes .name", "cross", "triangle", "star");
    }

    @Test
    void aPhoneShowsThePadAndTeachTogether() throws IOException {
        browser.resize(Browser.NARROW, 560);
        open("recogniser");
        browser.expect("#r-teach button", "circle", "cross", "triangle");
        browser.driver.executeScript("arguments[0].scrollIntoView()", browser.find("#r-pad"));
        assertThat(browser.driver.executeScript(
                        "return arguments[0].getBoundingClientRect().bottom < innerHeight", browser.find("#r-teach")))
                .isEqualTo(true);
        drag(PointerInput.Kind.TOUCH, "#r-pad", -100, 0, 100, 0);
        teach("#r-teach button", 1);
        browser.expect("#r-classes .hint span", "0 examples", "1 example", "0 examples");
    }

    @Test
    void theGridTakesAFastTouchAndKeys() throws IOException {
        browser.resize(Browser.NARROW, 720);
        open("discriminator");
        browser.click("#d-erase");
        drag(PointerInput.Kind.TOUCH, "#grid", -135, 10, 135, 10);
        Browser.await(
                () -> assertThat(browser.findAll("#grid [aria-pressed=true]")).hasSize(8));
        browser.find("#grid button").sendKeys(Keys.SPACE);
        press(Keys.ARROW_DOWN, Keys.ENTER);
        assertThat(browser.findAll("#grid [aria-pressed=true]")).hasSize(10);
    }

    @Test
    void theRecogniserLearnsUnlearnsAndDownloads(@TempDir Path downloads) throws IOException {
        open("recogniser");
        browser.checkLayout("recogniser-empty");
        browser.find("#r-name").sendKeys("upright", Keys.ENTER, Samples.MARKUP, Keys.ENTER);
        browser.expect("#r-classes .name", "circle", "cross", "triangle", "upright", Samples.MARKUP);
        drag(PointerInput.Kind.MOUSE, "#r-pad", 0, -100, 0, 100);
        teach(3);
        drag(PointerInput.Kind.TOUCH, "#r-pad", -100, 0, 100, 0);
        teach(4);
        browser.find("#r-pad canvas").sendKeys(Keys.SPACE);
        press(Keys.ARROW_RIGHT.toString().repeat(5));
        browser.expect("#r-answer", Samples.MARKUP);
        browser.expect("#r-classes .winner b", "64");
        browser.checkLayout("recogniser-long-name");

        browser.driver.executeCdpCommand(
                "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", downloads.toString()));
        browser.click("#r-download");
        Path file = downloads.resolve("drawings.wisard");
        Browser.await(() -> assertThat(file).isNotEmptyFile());
        byte[] flatBar = new byte[256];
        Arrays.fill(flatBar, (byte) 255);
        Arrays.fill(flatBar, 7 * 16, 9 * 16, (byte) 0);
        assertThat(Pipeline.load(file)
                        .classify(Table.builder()
                                .images("image", new ImageColumn(new Shape(16, 16, 1), flatBar))
                                .build()))
                .containsExactly(Samples.MARKUP);

        browser.driver.navigate().refresh();
        browser.expect("#r-classes li:last-child .hint span", "1 example");
        browser.click("#r-undo");
        browser.expect("#r-classes li:last-child .hint span", "0 examples");
        browser.expect("#r-answer", "upright");
        browser.click("#r-classes li:last-child .link");
        browser.expect("#r-classes .name", "circle", "cross", "triangle", "upright");
    }

    @Test
    void bleachingLowersTheScores() throws IOException {
        open("recogniser");
        browser.click("#r-samples");
        browser.expect("#r-answer", "triangle");
        browser.checkLayout("recogniser");
        int unbleached = Integer.parseInt(browser.texts(".winner b").get(0));
        browser.find("#r-level").sendKeys(Keys.END, Keys.ARROW_LEFT);
        Browser.await(() -> assertThat(browser.texts(".winner b").stream().map(Integer::valueOf))
                .singleElement()
                .matches(score -> score < unbleached));
        press(Keys.END);
        browser.expect("#r-classes b", "0", "0", "0");
        browser.expect("#r-story", "No RAM counts at this level.");
    }

    @ParameterizedTest
    @CsvSource({"255, 0", "0, 255"})
    void aSavedModelClassifiesWhatIsDrawn(int ink, int paper) throws IOException {
        open(Access.loopback(0), Playground.routes(Samples.train(Samples.bars(ink, paper)), "bars.wisard"), "");
        browser.expect("#s-story", "Draw something.");
        assertThat(browser.find("#s-light").isSelected()).isEqualTo(ink > paper);
        browser.expect("#s-pictures figcaption", Samples.MARKUP, "upright");
        drag(PointerInput.Kind.MOUSE, "#s-pad", 60, -100, 60, 100);
        browser.expect("#s-answer", "upright");
        browser.click("#s-erase");
        drag(PointerInput.Kind.MOUSE, "#s-pad", -100, 30, 100, 30);
        browser.expect("#s-answer", Samples.MARKUP);
        browser.checkLayout("saved");
    }

    @Test
    void aModelOfTablesIsRefused() throws IOException {
        Pipeline fruit = Samples.train(Samples.fruit(1, 30));
        assertThatThrownBy(() -> Playground.routes(fruit, "fruit.wisard")).hasMessageContaining("classifies images");
    }

    @Test
    void theTokenComesFromTheAddressAndIsHidden() throws IOException {
        open(
                new Access(Access.LOOPBACK, 0, "0123456789abcdef", List.of()),
                Playground.routes(),
                "#token=0123456789abcdef");
        browser.expect("#ram-output", "1");
        assertThat(browser.driver.getCurrentUrl()).doesNotContain("token");
    }

    @Test
    void theTokenReachesATabThatIsAlreadyOpen() throws IOException {
        open(new Access(Access.LOOPBACK, 0, "0123456789abcdef", List.of()), Playground.routes(), "#discriminator");
        Browser.await(() -> assertThat(browser.texts("#problem")).anyMatch(text -> text.contains("holds the token")));
        browser.driver.get(server.url() + "/#token=0123456789abcdef");
        browser.expect("#d-score", "0");
        assertThat(browser.driver.getCurrentUrl()).doesNotContain("token");
        assertThat(browser.consoleComplaints()).anyMatch(text -> text.contains("401"));
    }

    @Test
    void nothingChangesWhileTheServerIsStopped() throws IOException {
        open("ram");
        browser.expect("#ram-story", "Address 0101 is cell 5.");
        browser.click("a[href='#recogniser']");
        drag(PointerInput.Kind.MOUSE, "#r-pad", 0, -100, 0, 100);
        Browser.await(() ->
                assertThat(browser.findAll("#r-classes [aria-disabled=false]")).hasSize(3));
        int port = server.url().getPort();
        server.close();

        teach(0);
        browser.click("a[href='#discriminator']");
        browser.click("#d-train");
        browser.click("a[href='#ram']");
        browser.click("#ram-bits button");
        Set<String> failed = new HashSet<>();
        Browser.await(() -> {
            failed.addAll(browser.consoleComplaints());
            assertThat(String.join(" ", failed)).contains("api/recogniser", "api/discriminator", "api/ram");
        });
        assertThat(browser.texts("#problem")).anyMatch(text -> text.contains("does not answer"));

        server = WebServer.start(Access.loopback(port), Playground.routes(), System.err::println);
        browser.click("#ram-bits div:last-child button");
        browser.expect("#ram-story", "Address 0100 is cell 4.");
        browser.expect("#problem");
        browser.click("a[href='#discriminator']");
        browser.click("#d-train");
        browser.expect("#d-learned", "1 pattern learned.");
        browser.click("a[href='#recogniser']");
        teach(1);
        browser.expect("#r-classes .hint span", "0 examples", "1 example", "0 examples");
    }
}
