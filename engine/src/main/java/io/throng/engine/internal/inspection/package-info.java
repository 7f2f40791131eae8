/** Shows an operator an actor as the server has it and as one client is sent it. Nothing here changes the world. */
@org.jspecify.annotations.NullMarked
package io.throng.engine.internal.inspection;
