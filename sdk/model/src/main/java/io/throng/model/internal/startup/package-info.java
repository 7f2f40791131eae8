/** How both sides know the loaded sublevels, and their start-up actors by name. */
@org.jspecify.annotations.NullMarked
package io.throng.model.internal.startup;
