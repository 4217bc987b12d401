/**
 * Exact counts for each class. A {@code CountBank} is one mapping with a {@code CountTable} for each RAM, shared by all
 * classes, so that one look-up finds them all. A large batch is first summed by {@code BatchAggregator}, so that each
 * cell changes once.
 */
package org.wisard4j.memory.counts;
