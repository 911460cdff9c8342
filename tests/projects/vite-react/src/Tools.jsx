export const IconButton = (props) => <button className="size-10" {...props} />;
export const TrashIcon = () => <svg width="24" height="24" aria-hidden="true" />;
export const PrintIcon = () => <svg width="24" height="24" aria-hidden="true" />;
