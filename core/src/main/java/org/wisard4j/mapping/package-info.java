/**
 * Which positions of a row each RAM reads. A {@link org.wisard4j.mapping.Mapping} lists the tuples, and a
 * {@link org.wisard4j.mapping.Wiring} is a rule for drawing one from a seed.
 */
package org.wisard4j.mapping;
