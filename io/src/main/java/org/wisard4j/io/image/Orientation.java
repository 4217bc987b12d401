package org.wisard4j.io.image;

import com.drew.imaging.jpeg.JpegMetadataReader;
import com.drew.imaging.jpeg.JpegProcessingException;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.drew.metadata.exif.ExifReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** How a camera stored a picture, which viewers undo: EXIF's values 1 to 8, named by where the stored first row and column belong. */
enum Orientation {
    TOP_LEFT,
    TOP_RIGHT,
    BOTTOM_RIGHT,
    BOTTOM_LEFT,
    LEFT_TOP,
    RIGHT_TOP,
    RIGHT_BOTTOM,
    LEFT_BOTTOM;

    /** A picture whose EXIF data is absent or damaged is shown as it is stored. */
    static Orientation ofJpeg(Path file) throws IOException {
        try {
            ExifIFD0Directory exif = JpegMetadataReader.readMetadata(file.toFile(), List.of(new ExifReader()))
                    .getFirstDirectoryOfType(ExifIFD0Directory.class);
            Integer value = exif == null ? null : exif.getInteger(ExifIFD0Directory.TAG_ORIENTATION);
            return value == null || value < 1 || value > values().length ? TOP_LEFT : values()[value - 1];
        } catch (JpegProcessingException e) {
            return TOP_LEFT;
        }
    }

    /** The picture as a viewer shows it. */
    ImageFile upright(ImageFile stored) {
        if (this == TOP_LEFT) {
            return stored;
        }
        boolean sideways = compareTo(LEFT_TOP) >= 0;
        boolean fromRight = name().contains("RIGHT");
        boolean fromBottom = name().contains("BOTTOM");
        int width = sideways ? stored.height() : stored.width();
        int height = sideways ? stored.width() : stored.height();
        int[] pixels = new int[width * height];
        for (int y = 0; y < height; y++) {
            int down = fromBottom ? height - 1 - y : y;
            for (int x = 0; x < width; x++) {
                int across = fromRight ? width - 1 - x : x;
                pixels[y * width + x] = stored.pixels()[sideways ? across * height + down : down * width + across];
            }
        }
        return new ImageFile(width, height, pixels, stored.wide());
    }
}
