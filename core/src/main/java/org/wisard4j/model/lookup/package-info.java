/**
 * A trained model as plain data: tests that turn values into bits, tuples of those bits, tables of whole votes, and how
 * their sums become an answer. Exporters read nothing else, and {@link org.wisard4j.model.lookup.ReferenceEvaluator}
 * says what it means. Arrays in these records are shared, and never changed.
 */
package org.wisard4j.model.lookup;
