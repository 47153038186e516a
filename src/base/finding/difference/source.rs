//! Differences in how the source files are read.

differences! {
    KEY_UNKNOWN "key-unknown" UnknownKey
        "A key is not part of the schema at that place, and is left out."
    KEY_REPEATED "key-repeated" UnknownKey
        "A key is written twice in one mapping, which Azure refuses. Only the last value counts."
    KEY_CONFLICTS "key-conflicts" UnknownKey
        "Two keys cannot stand together, and one of them is left out."
    VALUE_WRONG_TYPE "value-wrong-type" UnknownKey
        "A value is not of the type that its key takes, and is left out."
    UNUSED_EXPRESSION_BROKEN "unused-expression-broken" UnknownKey
        "An expression in a branch that no run takes cannot be parsed, so Azure refuses the file."
    ITEM_UNKNOWN "item-unknown" UnknownKey
        "An item of a list is of no known kind, and is left out."
    DEPLOYMENT_STEPS_MOVED "deployment-steps-moved" UnknownKey
        "A deployment has `steps` outside its strategy, which are taken as its `deploy` hook."
    PARAMETER_NOT_DECLARED "parameter-not-declared" UnexpectedParameter
        "A parameter is read or passed, but the template does not declare it."
    PARAMETER_VALUE_INVALID "parameter-value-invalid" UnexpectedParameter
        "A parameter's default or argument does not fit its type or its list of values, which Azure refuses."
    PARAMETER_IS_NO_NUMBER "parameter-is-no-number" UnexpectedParameter
        "A number parameter gets text that is no number, which Azure refuses."
    TEMPLATE_REF_NOT_READ "template-ref-not-read" TemplateReplaced
        "A repository is pinned to a `ref`, but its templates are read as they are in the local folder."
    LIBRARY_CALLS_OTHER_REF "library-calls-other-ref" TemplateReplaced
        "A library is called at one ref, and its files call each other at another."
    LIBRARY_FILE_DIFFERS "library-file-differs" TemplateReplaced
        "A library's file was converted from another version of its template, or with another config or ado2gha."
    ARGUMENT_MISSING "argument-missing" UnexpectedParameter
        "A template needs a parameter that the call does not pass, and it is taken as empty."
    TEMPLATE_CONTEXT_DROPPED "template-context-dropped" TemplateReplaced
        "A part of `templateContext` was meant for a replaced template, and is not run."
    REPLACED_BY_CONFIG "replaced-by-config" TemplateReplaced
        "The config replaces a template or passes its content through."
}
