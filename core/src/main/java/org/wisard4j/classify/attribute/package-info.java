/**
 * Which bits made an answer. A RAM votes for a whole tuple, so its vote is shared among the tuple's bits by how well
 * each sets the classes apart.
 */
package org.wisard4j.classify.attribute;
