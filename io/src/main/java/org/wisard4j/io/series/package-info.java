/** Reads sequences of points: from .ts files, or from a table with a line for each time step. */
package org.wisard4j.io.series;
