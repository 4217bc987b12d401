/**
 * Freezes a model that decides by back-off. Its coarse cells hold every class, so a bit that says "seen" says nothing.
 * A {@code ShareVote} sets a class's bit where its share of the cell is large instead. {@code ShareGrades} shows how
 * every such vote falls on some rows, and {@code VoteSelection} picks those whose count best imitates the model.
 */
package org.wisard4j.classify.freeze;
