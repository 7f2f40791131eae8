/** Users' text: checking a setting, reading an address, and quoting either safely in a message. */
@org.jspecify.annotations.NullMarked
package io.throng.base.internal.text;
