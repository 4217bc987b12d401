/**
 * The classifiers that learn in one pass. A <em>discriminator</em> is the RAMs of one class, and its score for a row is
 * how many of them have seen the row's address. <em>Bleaching</em> breaks ties by counting only cells above a rising
 * level. {@link org.wisard4j.classify.Wisard} has a discriminator for each class,
 * {@link org.wisard4j.classify.ClusWisard} grows several, {@link org.wisard4j.classify.BloomWisard} has a fixed size,
 * and the frozen forms keep one bit a cell.
 */
package org.wisard4j.classify;
