/** Chooses how a series is encoded: by fitted sums of its features, or by the bits that its neighbours agree on. */
package org.wisard4j.train.series;
