/**
 * The cells of regression: a count and a sum of targets at each address. Several discriminators with one mapping can
 * share a table, each in a <em>lane</em> of its own.
 */
package org.wisard4j.memory.sums;
