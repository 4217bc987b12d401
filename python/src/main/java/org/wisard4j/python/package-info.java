/**
 * What the Python package calls, to move whole arrays across the bridge in one step. It is no API for Java programs.
 */
package org.wisard4j.python;
