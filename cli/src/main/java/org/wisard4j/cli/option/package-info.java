/** The options that several subcommands share. */
package org.wisard4j.cli.option;
