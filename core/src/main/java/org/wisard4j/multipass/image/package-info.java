/**
 * Error-driven training on images. Tuples are read at several places, as in a convolution, and their weights are
 * corrected on augmented images and then rounded to a few bits.
 */
package org.wisard4j.multipass.image;
