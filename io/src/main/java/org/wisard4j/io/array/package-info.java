/**
 * Reads IDX, .npy and .npz arrays, whose first dimension counts rows, as tables or images, and pairs them with their
 * labels.
 */
package org.wisard4j.io.array;
