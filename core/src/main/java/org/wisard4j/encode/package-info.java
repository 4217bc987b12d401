/**
 * Turns raw values into bits, such that similar values share most of theirs. A {@link org.wisard4j.encode.Thermometer}
 * does so for numbers, and the other {@link org.wisard4j.encode.Encoder}s for categories, text, dates, images and
 * series. {@link org.wisard4j.encode.EncoderSpec} picks and fits one for each column of a table.
 */
package org.wisard4j.encode;
