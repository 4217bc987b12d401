/** WiSARD as Spark ML estimators. Each partition trains a model with one shared recipe, and the models are merged. */
package org.wisard4j.spark;
