/** Reads folders of image files, and tables that hold one pixel a column, as images of one size with 256 levels. */
package org.wisard4j.io.image;
