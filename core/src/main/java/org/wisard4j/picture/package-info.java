/**
 * Pictures of what a model has learned. A <em>mental image</em> counts how often a discriminator has seen each bit set,
 * and a {@link org.wisard4j.picture.Painter} turns that back into pixels.
 */
package org.wisard4j.picture;
