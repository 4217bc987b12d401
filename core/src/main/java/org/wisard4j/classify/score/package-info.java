/**
 * From counts to an answer. {@code BatchScorer} shares the rows among threads, {@code RowScores} holds one row's
 * counts, and {@code Bleacher} applies the way to decide.
 */
package org.wisard4j.classify.score;
