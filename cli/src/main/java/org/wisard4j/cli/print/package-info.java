/** What the user sees: results on standard output, and progress and notes on standard error. */
package org.wisard4j.cli.print;
