/**
 * Training of a WiSARD whose RAMs are an FPGA's look-up tables: six inputs and 64 cells of one bit. The model is the
 * textbook one, in which a class's score is a count of its RAMs; what is learned is each RAM's wiring and cells.
 */
package org.wisard4j.multipass.lut;
