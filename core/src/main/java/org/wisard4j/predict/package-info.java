/** The easy way in from Java: a {@link org.wisard4j.predict.Predictor} answers and learns maps and records. */
package org.wisard4j.predict;
