package org.wisard4j.io.wisardpkg;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.wisard4j.WisardException;
import org.wisard4j.classify.ClusWisard;
import org.wisard4j.classify.Discriminator;
import org.wisard4j.classify.Wisard;
import org.wisard4j.internal.file.AtomicFile;
import org.wisard4j.io.output.Json;
import org.wisard4j.model.Model;
import org.wisard4j.regress.CellRegressor;

/**
 * Reads the models that wisardpkg 1.6.3 and 2.0.0a7 save as JSON, and writes models for 2.0.0a7.
 *
 * <pre>{@code
 * Wisard model = (Wisard) Wisardpkg.read(Path.of("model.json"));
 * Wisardpkg.write(model, Path.of("copy.json"));
 * }</pre>
 */
public final class Wisardpkg {
    /** The version whose JSON is written. */
    public static final String VERSION = "2.0.0a7";

    private Wisardpkg() {}

    /**
     * The model in a file. Its {@code .wdpkg} side files, if it has any, must lie beside it.
     *
     * @throws WisardException if the file is no model that wisardpkg saved, or is damaged
     * @throws IOException if the file or a side file cannot be read
     */
    public static Model read(Path file) throws IOException {
        return readAll(file).get(0);
    }

    /**
     * The same, followed by the unsupervised model where a {@code ClusWisard} has learned clusters and classes.
     *
     * @throws WisardException if the file is no model that wisardpkg saved, or is damaged
     * @throws IOException if the file or a side file cannot be read
     */
    public static List<Model> readAll(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new WisardException(file + ": this is a folder; name the JSON file");
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return read(new Node(Json.read(bytes)), SideFiles.beside(file), 0);
        } catch (WisardException | IllegalArgumentException e) {
            // A setting that is out of range is here a fault of the file.
            throw new WisardException(file + ": " + e.getMessage(), e);
        }
    }

    /**
     * The model in JSON that the caller trusts, as {@link Json#read} gives it. As in wisardpkg, side files are read from the paths that it names.
     *
     * @param rowWidth the width of the rows to come, for a model that has learned none; 0 if that is unknown
     * @throws WisardException if the JSON is no model that wisardpkg saved
     * @throws IllegalArgumentException if a setting in it is out of range
     */
    public static Model fromJson(Map<String, ?> json, int rowWidth) {
        return read(new Node(json), SideFiles.AS_NAMED, rowWidth).get(0);
    }

    private static List<Model> read(Node root, SideFiles sideFiles, int rowWidth) {
        if (root.has("classes")) {
            return List.of(WisardJson.read(root, sideFiles, rowWidth));
        }
        if (root.has("discriminatorsLimit")) {
            return ClusWisardJson.read(root, sideFiles);
        }
        if (root.has("limit")) {
            return List.of(RegressionJson.readPool(root));
        }
        if (root.has("numberOfTrainings")) {
            return List.of(RegressionJson.readOne(root));
        }
        if (!root.has("entrySize") || !root.has("mapping")) {
            throw root.error("this is no model saved by wisardpkg");
        }
        return List.of(DiscriminatorJson.of(root, sideFiles).read(root));
    }

    /**
     * Writes a model for wisardpkg 2.0.0a7.
     *
     * @throws WisardException if wisardpkg cannot load the model, or would answer otherwise with it
     * @throws IOException if the file cannot be written
     */
    public static void write(Model model, Path file) throws IOException {
        write(model, file, new Path[0]);
    }

    /**
     * The same for a model that came from other files.
     *
     * @param sources files that the model came from; a new file is no more open to other users than any of them
     * @throws WisardException if wisardpkg cannot load the model, or would answer otherwise with it
     * @throws IOException if the file cannot be written
     */
    public static void write(Model model, Path file, Path... sources) throws IOException {
        Portability.check(model);
        Map<String, Object> json = toJson(model);
        AtomicFile.write(file, bytes -> Json.write(json, bytes), sources);
    }

    /**
     * What {@link Json} writes for any model that the format can hold. For wisardpkg itself, use {@link #write}.
     *
     * @throws WisardException if the format cannot hold the model
     */
    public static Map<String, Object> toJson(Model model) {
        Map<String, Object> json;
        if (model instanceof Wisard wisard) {
            json = WisardJson.write(wisard);
        } else if (model instanceof ClusWisard clusters) {
            json = ClusWisardJson.write(clusters);
        } else if (model instanceof CellRegressor regressor) {
            json = RegressionJson.write(regressor);
        } else if (model instanceof Discriminator discriminator) {
            json = DiscriminatorJson.write(List.of(discriminator)).get(0);
            json.put("base", discriminator.base());
            json.put("ignoreZero", discriminator.ignoreZero());
        } else {
            throw new WisardException("wisardpkg has nothing like a '" + model.kind() + "' model");
        }
        json.put("version", VERSION);
        return json;
    }
}
