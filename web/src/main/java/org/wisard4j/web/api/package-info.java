/** The HTTP API of a saved model: its routes, its rows as JSON, and its OpenAPI description. */
package org.wisard4j.web.api;
