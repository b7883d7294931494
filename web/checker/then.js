/**
 * The arguments with which bhaj.kernel.run calls a function of bhaj.checks.page after the code.
 * @param {string} name
 * @param {object} keywords
 */
export const andThen = (name, keywords) => ({
  // biome-ignore lint/suspicious/noThenProperty: a Python keyword argument, and never a function
  then: `bhaj.checks.page:${name}`,
  then_arguments: keywords,
});
