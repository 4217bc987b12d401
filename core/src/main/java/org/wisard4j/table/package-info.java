/**
 * Raw rows, before they are encoded. A {@link org.wisard4j.table.Table} is a batch of typed columns, a
 * {@link org.wisard4j.table.TableSource} hands over any number of batches, and a {@link org.wisard4j.table.Layout}
 * finds the columns that a model was trained on in other data.
 */
package org.wisard4j.table;
