package org.wisard4j.web;

import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import org.wisard4j.model.Imaging;
import org.wisard4j.picture.Painter;
import org.wisard4j.picture.Picture;
import org.wisard4j.pipeline.Pipeline;

/** Pictures for pages. */
public final class Pictures {
    private Pictures() {}

    /** The mental images of the first classes; none for a model that has none. */
    public static Map<String, Picture> ofClasses(Pipeline pipeline, int most) {
        Map<String, Picture> pictures = new LinkedHashMap<>();
        if (pipeline.model() instanceof Imaging) {
            Painter painter = new Painter(pipeline.encoder());
            Painter.imagesOf(pipeline).entrySet().stream()
                    .limit(most)
                    .forEach(images -> pictures.put(images.getKey(), painter.paint(images.getValue())));
        }
        return pictures;
    }

    /** A URL that holds the picture itself. */
    public static String url(Picture picture) {
        return "data:image/png;base64," + Base64.getEncoder().encodeToString(picture.png(1));
    }
}
