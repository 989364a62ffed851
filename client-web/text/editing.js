// The words for editing a wave scene, and for the parts that fold away on a small screen.

export const editing = {
  reset: 'Reset the demonstration',
  duplicate: 'Duplicate',
  noRoom: 'The sheet cannot hold another of those.',
  blocked: {
    undo: 'That was not undone, because someone else has changed the scene since.',
    redo: 'That was not redone, because someone else has changed the scene since.',
  },
  partly: {
    undo: 'Undone, apart from what someone else has changed since.',
    redo: 'Redone, apart from what someone else has changed since.',
  },
  tabs: { title: 'Beside the sheet', lesson: 'Lesson', graphs: 'Graphs', tools: 'Tools' },
};
