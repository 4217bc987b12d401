/**
 * The one way to hold rows out. A row is no fair test if the model has learned a copy of it, or its neighbours in a
 * log. {@link org.wisard4j.evaluate.split.Splitter} finds such groups, keeps each on one side of every split, and
 * shares the classes evenly. {@link org.wisard4j.evaluate.split.StandardErrors} gives an estimate its margin.
 */
package org.wisard4j.evaluate.split;
