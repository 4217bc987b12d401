/** The family of models that are made of an FPGA's look-up tables: their encoders, their size, and their trials. */
package org.wisard4j.train.lut;
