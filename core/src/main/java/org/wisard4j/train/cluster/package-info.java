/**
 * The family that finds clusters. They are settled by k-means on the Hamming distances of a sample, so that the order
 * of the rows does not decide them. A WiSARD that has learned them then sends each row to a discriminator.
 */
package org.wisard4j.train.cluster;
