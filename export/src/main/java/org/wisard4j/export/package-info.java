/**
 * Writes a trained model as source code that needs no Java: a C header for a microcontroller, or a Verilog circuit for
 * an FPGA. Both give the library's answers, ties included. {@link org.wisard4j.export.Exporter} is the entry.
 */
package org.wisard4j.export;
