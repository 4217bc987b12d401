/**
 * From raw rows to a trained pipeline. {@link org.wisard4j.train.Trainer} draws a sample of the rows, chooses an
 * encoder and a model's settings on it, teaches the model every row, and estimates how well it will do on new ones.
 *
 * <p>{@link org.wisard4j.train.TrainOptions} fixes any setting, which is then not searched. With {@link
 * org.wisard4j.train.SearchOptions}, multi-pass models compete too. {@link org.wisard4j.train.Freezer} shrinks a
 * trained classifier to one bit a cell.
 */
package org.wisard4j.train;
